package canary

import (
	"math"
	"testing"
)

// see makes these the lowest times so far, with nothing expected.
func see(reading, arithmetic int64) {
	quickest.time.Store(reading)
	yardstick.time.Store(arithmetic)
	ceiling = math.Inf(1)
}

func TestANeighbourThatNeverLeavesIsSeenIfAnEarlierProcessSawNone(t *testing.T) {
	see(1000, 500)
	earlier, _ := Quickest()
	for name, tt := range map[string]struct {
		reading, arithmetic int64
		disturbed           bool
	}{
		"as before":             {1020, 500, false},
		"always shared":         {1700, 510, true},
		"at half the frequency": {2000, 1000, false},
	} {
		see(tt.reading, tt.arithmetic)
		Expect(earlier)
		if _, keep := Quickest(); Reading(tt.reading).Disturbed() != tt.disturbed || keep == tt.disturbed {
			t.Errorf("%s: disturbed is %t, and worth keeping is %t", name, Reading(tt.reading).Disturbed(), keep)
		}
	}
	see(0, 0)
	if _, keep := Quickest(); keep {
		t.Error("a process without readings has one to keep")
	}
}

func TestOnlyALastingDisturbanceCounts(t *testing.T) {
	see(1000, 500)
	for lasts, want := range map[int]bool{0: false, 3: false, 100: true} {
		readings := 0
		got := confirmed(func() Reading {
			if readings++; readings <= lasts {
				return 1800
			}
			return 1000
		})
		if got.Disturbed() != want {
			t.Errorf("a disturbance of %d readings gave %v", lasts, got)
		}
	}
}
