package view

import (
	"maps"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record/figure"
	"example.com/hotpath/bench/internal/stats"
)

// A Row is one variant on one workload.
type Row struct {
	stats.Row
	Variant  *Variant
	Baseline bool
	Winner   bool

	memoryUnknown bool
}

// Time is the mean time of an operation.
func (r *Row) Time() string { return figure.Duration(r.NsPerOp) }

// Ratio is the speed-up, or nothing for the baseline.
func (r *Row) Ratio() string {
	if r.Baseline {
		return ""
	}
	return Ratio(r.Speedup.Value)
}

// Bounds is the speed-up's interval, or nothing for the baseline.
func (r *Row) Bounds() string {
	if r.Baseline {
		return ""
	}
	return Bounds(r.Speedup)
}

// Standing is the row's verdict, or its role if it does not compete.
func (r *Row) Standing() string {
	switch {
	case r.Baseline:
		return "baseline"
	case r.Reference:
		return "reference"
	}
	return string(r.Verdict)
}

// Brief is a speed-up marked with its verdict, for a grid; see BriefKey.
func (r *Row) Brief() string {
	switch {
	case r.Baseline:
		return r.Time()
	case r.Verdict == stats.Same:
		return "=" + r.Ratio()
	case r.Verdict == stats.Unclear:
		return "?" + r.Ratio()
	}
	return r.Ratio()
}

// BriefKey explains the marks of Row.Brief.
const BriefKey = "A sweep gives the baseline's time and the others' speed-ups: = is same, ? unclear"

// Memory is the bytes allocated in an operation.
func (r *Row) Memory() string {
	if r.memoryUnknown {
		return figure.None
	}
	return figure.Bytes(r.BytesPerOp)
}

// Allocs is the number of allocations in an operation.
func (r *Row) Allocs() string {
	if r.memoryUnknown {
		return figure.None
	}
	return figure.Count(r.AllocsPerOp)
}

// Rate is the throughput, or nothing if that is unknown.
func (r *Row) Rate() string {
	if r.Throughput == 0 {
		return ""
	}
	return figure.Throughput(r.Throughput)
}

func (r *Row) metrics() string {
	var parts []string
	for _, unit := range slices.Sorted(maps.Keys(r.Metrics)) {
		parts = append(parts, figure.Count(r.Metrics[unit])+" "+unit)
	}
	return strings.Join(parts, ", ")
}
