package record

// A Profile names the files that hold one variant's profiles, relative to the
// run's folder under profiles/.
type Profile struct {
	Impl     string `json:"impl"`
	Workload string `json:"workload"`
	Procs    int    `json:"gomaxprocs,omitempty"` // as in its table
	CPU      string `json:"cpu"`
	Allocs   string `json:"allocs"`
}
