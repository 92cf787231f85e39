package reach

import (
	"slices"

	"example.com/hotpath/bench/internal/record"
)

// compiledAs returns a binary's version of a function of the diff, or nil if it lacks the file.
func (a *analysis) compiledAs(t *testBinary, edited *function) *function {
	for _, file := range t.sources {
		if file.name != edited.file.path {
			continue
		}
		if i := slices.IndexFunc(file.functions, func(f *function) bool { return f.start == edited.start }); i >= 0 {
			return file.functions[i]
		}
	}
	return nil
}

// hasEdits reports whether a binary is built from a function that the change edited.
func (a *analysis) hasEdits(t *testBinary) bool {
	return slices.ContainsFunc(a.diff.edited, func(f *function) bool { return a.compiledAs(t, f) != nil })
}

// findUncovered lists the edited functions that no benchmark runs. It leaves out
// those of which that is not known.
func (a *analysis) findUncovered() {
	for _, edited := range a.diff.edited {
		if !slices.ContainsFunc(a.subjects, func(s *subject) bool { return s.mayRun(a.compiledAs(s.binary, edited)) }) {
			a.Uncovered = append(a.Uncovered, record.Uncovered{Function: edited.qualifiedName(), File: edited.file.path, Line: edited.line})
		}
	}
}

func (s *subject) mayRun(f *function) bool {
	switch {
	case f == nil:
		return false
	case s.whole != nil:
		return s.whole.entered[f] || slices.ContainsFunc(s.parts, func(p *part) bool {
			return p.once != nil && p.once.entered[f] || p.longer != nil && p.longer.entered[f]
		})
	}
	// If it compiles to what it did before, the graph does not say who calls it.
	return s.binary.exposureOf(s.Function) > unreachable || s.binary.functions[f] < changed
}
