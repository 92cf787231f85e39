// Package record is the saved form of a run: what was measured, where, and
// every raw sample. Statistics and reports are computed from it and from
// nothing else, so they can be written again at any time.
//
// A run saved by a release must open in every later one: a change to these
// types either only adds optional fields, or raises Format and migrates the
// older formats in Load.
package record

// Format is the version of the samples file that this release writes.
const Format = 2

// A Run is everything that one or more invocations measured.
type Run struct {
	Format      int               `json:"format"`
	Origins     []Origin          `json:"origins"` // one, unless runs were merged
	Comparisons []Comparison      `json:"comparisons"`
	Warnings    []Warning         `json:"warnings,omitempty"` // what samples cannot show, such as unseeded inputs
	Unmeasured  []Unmeasured      `json:"unmeasured,omitempty"`
	Unaffected  []Unaffected      `json:"unaffected,omitempty"`
	Uncovered   []Uncovered       `json:"uncovered,omitempty"`
	Changed     Changed           `json:"changed,omitempty"` // between two revisions
	Modules     map[string]string `json:"modules,omitempty"` // each one's folder from the root of the repository, by its path
	Gate        *Gate             `json:"gate,omitempty"`    // nil unless one was asked for
	Bisect      *Bisect           `json:"bisect,omitempty"`
}
