package record

// A Bisect is what a search for a slow commit found. The run that holds it has
// that commit as head and its parent as base or, if none is named, the two ends.
type Bisect struct {
	Finding Finding `json:"finding"`
	Commit  string  `json:"commit"`            // the full hash; empty unless the finding is Found
	Subject string  `json:"subject,omitempty"` // the first line of its message
	Parent  string  `json:"parent,omitempty"`  // the last commit before it that can be measured
	// Suspects lie between Parent and Commit and cannot be measured, so the cause may be in one of them.
	Suspects   []string `json:"suspects,omitempty"`
	Confidence float64  `json:"confidence,omitempty"` // that Commit is slower than Parent
	Note       string   `json:"note,omitempty"`       // sentences on what else the reader must know, or do next

	Good      string  `json:"good"`
	Bad       string  `json:"bad"`
	Commits   int     `json:"commits"`             // after Good, up to Bad
	Benchmark string  `json:"benchmark,omitempty"` // the table that was followed
	Unit      Unit    `json:"unit,omitempty"`      // that was followed; empty for time
	Probes    []Probe `json:"probes"`              // every measurement, in order, the ends first
}

// A Finding is how a search ended.
type Finding string

// The findings.
const (
	Found        Finding = "found"
	NoSlowdown   Finding = "absent"
	Gradual      Finding = "gradual"
	Inconclusive Finding = "unclear"
)

// A Probe is one measurement of a search.
type Probe struct {
	Commit  string  `json:"commit"`
	Subject string  `json:"subject,omitempty"` // of Commit
	Against string  `json:"against"`
	Builds  int     `json:"builds,omitempty"`  // none if it was not timed, as the change cannot affect the benchmark
	Ratio   float64 `json:"ratio,omitempty"`   // the value at Commit over that at Against
	Skipped string  `json:"skipped,omitempty"` // why there is no ratio
}
