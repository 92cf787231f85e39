package view

import (
	"regexp"
	"strconv"
	"strings"
)

// Slugs hands out names that are safe in a URL and a path, and distinct even on
// a file system that ignores case.
type Slugs map[string]bool

var notInSlug = regexp.MustCompile(`[^a-z0-9]+`)

// For returns a new slug that resembles name.
func (taken Slugs) For(name string) string {
	const longest = 60
	stem := notInSlug.ReplaceAllString(strings.ToLower(name), "-")
	stem = strings.Trim(stem[:min(len(stem), longest)], "-")
	if stem == "" {
		stem = "x"
	}
	slug := stem
	for n := 2; taken[slug]; n++ {
		slug = stem + "-" + strconv.Itoa(n)
	}
	taken[slug] = true
	return slug
}
