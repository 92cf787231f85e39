package toolchain

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Which files a benchmark reads cannot be known without running it under a trace.
// The strings in its source are a cheap guess, and rarely miss.

// mentionedNames returns the elements of all that may be paths in the sources of the measured packages.
func (s *Side) mentionedNames() (names []string) {
	for _, p := range s.Packages {
		for _, file := range p.files {
			if filepath.Dir(file) != p.Dir || filepath.Ext(file) != ".go" {
				continue
			}
			for _, literal := range pathLiterals(file) {
				// A bare * is rarely about files, and would match them all.
				names = append(names, slices.DeleteFunc(strings.Split(literal, "/"), func(name string) bool { return strings.Trim(name, "*.") == "" })...)
			}
		}
	}
	return sortedSet(names)
}

var (
	quoted   = regexp.MustCompile(`'(?:\\.|[^'\\\n])'|"(?:\\.|[^"\\\n])*"|` + "`[^`]*`") // a rune may be a quote
	pathLike = regexp.MustCompile(`^[\pL\pN_./*%+@ -]+$`)
)

// pathLiterals returns the strings in a source file that could be paths, or
// patterns of them. Those in comments count, for the sake of cgo's #include.
func pathLiterals(file string) (literals []string) {
	text, _ := os.ReadFile(file) // the compiler reports a file that cannot be read
	for _, match := range quoted.FindAll(text, -1) {
		if literal := match[1 : len(match)-1]; pathLike.Match(literal) {
			literals = append(literals, string(literal))
		}
	}
	return literals
}
