package canary

import "testing"

func TestOnlyALastingDisturbanceCounts(t *testing.T) {
	quickest.Store(1000)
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
