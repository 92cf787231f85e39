package toolchain

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/naming"
)

// Warnings says, of sides that have been measured, in what they differ besides
// their code, and what code they share that a reader may not expect.
func Warnings(sides []*Side) (warnings []record.Warning) {
	warn := func(advice, format string, args ...any) {
		w := record.Warning{Kind: record.SidesDiffer, Message: fmt.Sprintf(format, args...), Advice: advice}
		if !slices.Contains(warnings, w) {
			warnings = append(warnings, w)
		}
	}
	for i, s := range sides {
		// A tried setting may change the toolchain on purpose.
		if i > 0 && sides[i-1].copy != nil && sides[i-1].version() != s.version() {
			warn("the verdicts include that difference; to leave it out, set GOTOOLCHAIN to one version",
				"the sides use different toolchains: %s %s, and %s %s", sides[i-1].version(), sides[i-1].Where, s.version(), s.Where)
		}
		if len(s.shared) > 0 {
			warn("the verdicts leave out any change to those files; to measure one, compare with --base-run",
				"every side is built with the working tree's %s, which git ignores", listSome(s.shared))
		}
		warnOfNew := func(benchmarks []string, in *Package) {
			var names []string
			for _, name := range benchmarks {
				names = append(names, naming.Short(name))
			}
			warn("the verdicts leave out any change within those test files; keep the code to be judged outside them",
				"%s: new, and so measured %s with the working tree's %s", listSome(sortedSet(names)), s.Where, listSome(in.copiedTests))
		}
		for _, p := range s.Packages {
			if len(p.copiedTests) > 0 && p.launched.Load() {
				warnOfNew(p.Benchmarks, p)
			}
			if len(p.newCases) > 0 {
				warnOfNew(p.newCases, p.withNewTests)
			}
		}
		for _, w := range s.warnings {
			warn(w.Advice, "%s", w.Message)
		}
	}
	return warnings
}

func (s *Side) version() string { return s.settings["GOVERSION"] }

// listSome names the first few of a list.
func listSome(names []string) string {
	const most = 3
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
