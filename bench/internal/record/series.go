package record

import (
	"maps"
	"slices"
)

// A Series is the samples of one variant, or one side, on one workload.
type Series struct {
	Impl   string   `json:"impl"`
	SameAs string   `json:"same_as,omitempty"` // the variant whose code it runs on this workload
	Builds []Sample `json:"builds"`            // in an unpaired table, one per result line
	// Solo are samples of the variant with the core to itself, in the first so many of
	// the same builds. Only older runs have them.
	Solo []Slices `json:"solo,omitempty"`
	// Cycle is how many bytes it allocates between two collections; zero if unknown.
	Cycle float64 `json:"gc_cycle_bytes,omitempty"`
}

// Units returns the units of the series in the order in which they are shown:
// time, memory, and then the benchmark's own by name.
func (s *Series) Units() []Unit {
	seen := map[Unit]float64{}
	for _, sample := range s.Builds {
		maps.Copy(seen, sample.Values)
	}
	units := []Unit{Time}
	for _, unit := range []Unit{Bytes, Allocs} {
		if _, ok := seen[unit]; ok {
			units = append(units, unit)
		}
		delete(seen, unit)
	}
	return append(units, slices.Sorted(maps.Keys(seen))...)
}

// Values returns a unit's figure from each build that has one.
func (s *Series) Values(unit Unit) []float64 {
	var values []float64
	for _, sample := range s.Builds {
		if value, ok := sample.Value(unit); ok {
			values = append(values, value)
		}
	}
	return values
}

// Mean returns the mean of a unit over the builds, if any of them has it.
func (s *Series) Mean(unit Unit) (mean float64, ok bool) {
	values := s.Values(unit)
	for _, value := range values {
		mean += value
	}
	return mean / float64(max(1, len(values))), len(values) > 0
}

// NsPerOp returns the mean over builds of an operation's net time.
func (s *Series) NsPerOp() float64 {
	mean, _ := s.Mean(Time)
	return mean
}
