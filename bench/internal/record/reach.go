package record

import "slices"

// An Unaffected is a table that was not timed, since the change between two
// revisions cannot affect any of its benchmarks.
type Unaffected struct {
	Comparison string `json:"comparison"`
	Workload   string `json:"workload,omitempty"` // empty for every table of the comparison
	Why        string `json:"why"`                // such as "its test binary is the same"
}

// An Uncovered is a function that the change edited and that no benchmark runs.
type Uncovered struct {
	Function string `json:"function"` // as in "cbor.(*decoder).parse"
	File     string `json:"file"`     // at head, from the root of the repository, with slashes
	Line     int    `json:"line"`
}

// Changed holds the lines at head that differ from the base, by file: from the
// root of the repository, with slashes. The line after a deletion counts as changed.
type Changed map[string][]LineRange

// A LineRange is the lines from First to Last, both included.
type LineRange struct {
	First int `json:"first"`
	Last  int `json:"last"`
}

// Has reports whether the change touched a line.
func (c Changed) Has(file string, line int) bool {
	return slices.ContainsFunc(c[file], func(r LineRange) bool { return r.First <= line && line <= r.Last })
}
