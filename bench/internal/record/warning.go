package record

// A Warning is a doubt about a result, with what to do about it.
type Warning struct {
	Kind    WarningKind `json:"kind"`
	Impl    string      `json:"impl,omitempty"` // empty if it concerns a whole table or run
	Message string      `json:"message"`
	Advice  string      `json:"advice"`
}

// A WarningKind names a cause of doubt, for programs that read summary.json.
type WarningKind string

// The kinds of warning.
const (
	BusyMachine  WarningKind = "busy-machine"
	Placement    WarningKind = "placement"
	Process      WarningKind = "process"      // its speed differs between runs of one binary
	Heap         WarningKind = "heap"         // a build meets too few collections
	Collector    WarningKind = "collector"    // a close verdict rests on what garbage costs
	Contradicted WarningKind = "contradicted" // by solo runs
	Suspect      WarningKind = "suspect"      // the benchmark may not measure what it means to
	ShortCall    WarningKind = "short-call"
	FewInputs    WarningKind = "few-inputs"
	RareCost     WarningKind = "rare-cost"
	ControlOff   WarningKind = "control"
	Unseeded     WarningKind = "unseeded"
	OneCore      WarningKind = "one-core"  // only in older runs, as are Collector and Contradicted
	Neighbour    WarningKind = "neighbour" // the speed-up is another while a neighbour slows the core
	SetUp        WarningKind = "set-up"    // repeating it took the time that builds needed
	FewBuilds    WarningKind = "few-builds"
	OverBudget   WarningKind = "over-budget"
	Skipped      WarningKind = "skipped"
	OneSided     WarningKind = "one-sided"
	Failure      WarningKind = "failure" // a benchmark failed or hung
	NotPaired    WarningKind = "unpaired"
	RunsDiffer   WarningKind = "runs-differ" // merged runs were not measured alike
	Incomplete   WarningKind = "incomplete"  // a shard or a profile is missing
)
