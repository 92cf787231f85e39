package record

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// The units that hotpath measures itself, perhaps in only some of a table's builds.
const (
	PeakHeap Unit = "peak-heap"     // the most bytes on the heap at once
	Retained Unit = "retained-B/op" // bytes that stay live; exactly 0 where nothing leaks
	CPUTime  Unit = "cpu-ns/op"     // over all threads, the collector's included
)

// ResourceUnits are the units that go test does not report, but hotpath does.
var ResourceUnits = []Unit{PeakHeap, Retained, CPUTime}

var standardUnits = slices.Concat([]Unit{Time, Bytes, Allocs, Throughput}, ResourceUnits)

// CheckUnits fails if a limit is on a unit that hotpath does not know and that is
// not among those printed by the benchmarks. The error offers the nearest names.
// partial says that some benchmarks have not run, as in a shard: a unit may then
// be theirs, and is refused only if it looks like a slip for a known one.
func (l Limits) CheckUnits(printed []Unit, partial bool) error {
	const slip, offered = 2, 3 // edits; names
	known := slices.Concat(standardUnits, printed)
	slices.Sort(known)
	known = slices.Compact(known)
	for _, limit := range l {
		if slices.Contains(known, limit.Unit) {
			continue
		}
		distance := func(u Unit) int {
			return levenshtein.ComputeDistance(strings.ToLower(string(u)), strings.ToLower(string(limit.Unit)))
		}
		slices.SortStableFunc(known, func(a, b Unit) int { return cmp.Compare(distance(a), distance(b)) })
		if partial && !slices.ContainsFunc(standardUnits, func(u Unit) bool { return distance(u) <= slip }) {
			continue
		}
		nearest := make([]string, offered)
		for i := range nearest {
			nearest[i] = string(known[i])
		}
		return fmt.Errorf("--fail-above: no benchmark reports the unit %s; the nearest are %s", limit.Unit, strings.Join(nearest, ", "))
	}
	return nil
}
