package record

import "strings"

// A Unit names a figure of one operation, as go test prints it.
type Unit string

// The units that go test itself reports. Any other is from b.ReportMetric.
const (
	Time       Unit = "ns/op"
	Bytes      Unit = "B/op"
	Allocs     Unit = "allocs/op"
	Throughput Unit = "MB/s"
)

// A Direction is the way in which a unit improves.
type Direction string

// The directions, spelled as in a "Unit … better=higher" line.
const (
	Lower  Direction = "lower"
	Higher Direction = "higher"
)

// Direction returns which way a unit improves, and whether the benchmark said so.
// Where it did not, a rate is better higher and all else is a cost.
func (t *Table) Direction(unit Unit) (better Direction, declared bool) {
	if better, ok := t.Better[unit]; ok && unit != Time {
		return better, true
	}
	if strings.HasSuffix(string(unit), "/s") {
		return Higher, false
	}
	return Lower, false
}

// A Sample is what one series measured in one build.
type Sample struct {
	Slices
	// Values are the means for one operation in every unit but Time, which the
	// slices give. A unit that is absent is unknown, not zero.
	Values map[Unit]float64 `json:"values,omitempty"`
	// Disturbed is the share of its time in which a neighbour slowed the core, as far as is known.
	Disturbed float64 `json:"disturbed,omitempty"`
}

// Value returns the sample's figure in any unit, if it has one.
func (s Sample) Value(unit Unit) (float64, bool) {
	if unit == Time {
		return s.NsPerOp(), true
	}
	value, ok := s.Values[unit]
	return value, ok
}

// Slices are the timed batches of a sample, in order, as parallel columns.
type Slices struct {
	Ops []int64 `json:"ops"`
	NS  []int64 `json:"ns"` // by the wall clock
	// Stolen is the part of NS in which the machine ran something else. It is
	// empty where that cannot be known.
	Stolen []int64 `json:"stolen_ns,omitempty"`
}

// Net returns the nanoseconds of slice i that belong to the variant.
func (s Slices) Net(i int) int64 {
	if len(s.Stolen) == 0 {
		return s.NS[i]
	}
	return s.NS[i] - s.Stolen[i]
}

// TotalOps returns how many operations were timed.
func (s Slices) TotalOps() (total int64) {
	for _, ops := range s.Ops {
		total += ops
	}
	return total
}

// NsPerOp returns the mean net time of an operation.
func (s Slices) NsPerOp() float64 {
	var ns int64
	for i := range s.Ops {
		ns += s.Net(i)
	}
	return float64(ns) / float64(s.TotalOps())
}
