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

// Time is the mean time of an operation. The row may be nil.
func (r *Row) Time() string {
	if r == nil {
		return figure.None
	}
	return figure.Duration(r.NsPerOp)
}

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

// rate is the throughput, or nothing if that is unknown.
func (r *Row) rate() string {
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
