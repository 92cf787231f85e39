package record

// A Profile names the files that hold one variant's profiles, relative to the
// run's folder under profiles/.
type Profile struct {
	Impl     string `json:"impl"`
	Workload string `json:"workload"`
	CPU      string `json:"cpu"`
	Allocs   string `json:"allocs"`
}
