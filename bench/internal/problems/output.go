package problems

import (
	"fmt"
	"slices"
	"strings"
)

// lines returns the lines of an output that are not blank, with single spaces
// between their values. Judges overlook such spacing too.
func lines(output string) (tidy []string) {
	for line := range strings.Lines(output) {
		if values := strings.Fields(line); len(values) > 0 {
			tidy = append(tidy, strings.Join(values, " "))
		}
	}
	return tidy
}

// compareText is the comparison for a case that has one right answer.
func compareText[P any, A fmt.Stringer](_ *P, answer A, output string) (wrong string) {
	switch got, want := lines(output), lines(answer.String()); {
	case slices.Equal(got, want):
		return ""
	case len(got) == 0:
		return "it printed nothing"
	case strings.Join(got, " ") == strings.Join(want, " "):
		return "the values are right, but on the wrong lines"
	case len(got) > len(want):
		return "it printed too many lines (debug output belongs on standard error)"
	default:
		return "the output differs"
	}
}
