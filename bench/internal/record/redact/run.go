package redact

import (
	"cmp"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
)

// Run cleans what benchmarks have put into a run. Paths in any of the folders become
// relative, wherever they stand. Messages also lose other paths, passwords in
// addresses, and the values that were masked in flags.
func (m *Masker) Run(run *record.Run, folders []string) {
	replaceStrings(reflect.ValueOf(run), relativeTo(folders))
	for i := range run.Unmeasured {
		m.message(&run.Unmeasured[i].Detail)
	}
	for i := range run.Warnings {
		m.message(&run.Warnings[i].Message)
	}
	for _, c := range run.Comparisons {
		for _, t := range c.Tables {
			for i := range t.Declined {
				m.message(&t.Declined[i].Reason)
			}
		}
	}
}

func (m *Masker) message(text *string) {
	m.mu.Lock()
	values := slices.Clone(m.values)
	m.mu.Unlock()
	for _, value := range longestFirst(values) {
		whole := regexp.MustCompile(`(^|\W)` + regexp.QuoteMeta(strings.ToValidUTF8(value, "\uFFFD")) + `(\W|$)`)
		*text = whole.ReplaceAllString(*text, "${1}"+m.value("secret", value)+"$2")
	}
	*text = withoutPaths(m.addresses(*text))
}

func longestFirst(texts []string) []string {
	return slices.SortedFunc(slices.Values(texts), func(a, b string) int { return cmp.Compare(len(b), len(a)) })
}

// relativeTo returns a function that puts a dot in the place of each of the folders.
func relativeTo(folders []string) func(string) string {
	var patterns []string
	for _, folder := range longestFirst(folders) {
		// One as short as /app says nothing of the machine, and may well be part of a benchmark's name.
		if parent := filepath.Dir(folder); filepath.IsAbs(folder) && parent != filepath.Dir(parent) {
			patterns = append(patterns, strings.ReplaceAll(regexp.QuoteMeta(folder), " ", "[ _]")) // as package testing spells names
		}
	}
	if len(patterns) == 0 {
		return func(text string) string { return text }
	}
	pattern := regexp.MustCompile(`(?:` + strings.Join(patterns, "|") + `)($|[^\w.-])`)
	return func(text string) string { return pattern.ReplaceAllString(text, ".$1") }
}

// replaceStrings changes every string below v but those in maps, so that a field added to the record cannot be forgotten.
func replaceStrings(v reflect.Value, replace func(string) string) {
	switch v.Kind() {
	case reflect.String:
		if v.CanSet() {
			v.SetString(replace(v.String()))
		}
	case reflect.Pointer:
		replaceStrings(v.Elem(), replace)
	case reflect.Struct:
		for i := range v.NumField() {
			replaceStrings(v.Field(i), replace)
		}
	case reflect.Slice:
		for i := range v.Len() {
			replaceStrings(v.Index(i), replace)
		}
	}
}
