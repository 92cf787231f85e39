package record

import (
	"strings"
	"testing"
)

func TestALimitOnAnUnknownUnitIsRefusedWithTheNearest(t *testing.T) {
	for _, tt := range []struct {
		unit    Unit
		partial bool
		nearest string // empty if it is accepted
	}{
		{PeakHeap, false, ""},
		{"rows/s", false, ""},
		{"row/s", false, "rows/s"},
		{"peak_heap", false, "peak-heap"},
		{"retained/op", false, "retained-B/op"},
		{"misses/op", true, ""},
		{"alloc/op", true, "allocs/op"},
	} {
		err := Limits{{Unit: Time}, {Unit: tt.unit}}.CheckUnits([]Unit{"rows/s"}, tt.partial)
		if (err == nil) != (tt.nearest == "") || err != nil && !strings.Contains(err.Error(), "nearest are "+tt.nearest) {
			t.Errorf("%s: got %v, want %q offered first", tt.unit, err, tt.nearest)
		}
	}
}
