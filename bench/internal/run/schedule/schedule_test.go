package schedule

import (
	"testing"
	"time"

	"example.com/hotpath/bench/internal/run/job"
)

// costing returns a job whose build takes at least one operation, and a second
// at full effort.
func costing(op time.Duration) Costing {
	return func(effort float64) job.Cost {
		return job.Cost{Build: max(op, time.Duration(effort*float64(time.Second))), Profile: max(op, time.Second)}
	}
}

var wanted = Allotment{Builds: 12, Profile: true}

func TestAimLowersTheEffortOnlySoFar(t *testing.T) {
	jobs := []Costing{costing(time.Millisecond), costing(time.Millisecond)}
	for available, want := range map[time.Duration]float64{time.Hour: 1, 14 * time.Second: 0.5, time.Second: OrdinaryEffort} {
		got := Aim(jobs, wanted, available)[1]
		if got.Effort > want || got.Effort < 0.94*want || got.Builds != 12 || !got.Profile {
			t.Errorf("in %v: got %+v, want everything at effort %v", available, got, want)
		}
	}
}

func TestKeepNeverPassesTheTime(t *testing.T) {
	jobs := []Costing{costing(3 * time.Second), costing(time.Millisecond), costing(200 * time.Millisecond)}
	for available := -time.Second; available < 2*time.Minute; available += 370 * time.Millisecond {
		var total time.Duration
		for i, a := range Keep(jobs, wanted, available) {
			total += a.Time(jobs[i])
		}
		if total > max(0, available) {
			t.Errorf("%v was allotted of %v", total, available)
		}
	}
}

func TestASlowJobDoesNotCostTheOthersTheirBuilds(t *testing.T) {
	got := Keep([]Costing{costing(3 * time.Second), costing(time.Millisecond), costing(time.Minute)}, wanted, 24*time.Second)
	if got[0].Builds != 3 || got[0].Profile || got[1].Builds != 12 || !got[1].Profile || got[2].Builds != 0 {
		t.Errorf("got %+v, want 3 builds, 12 with a profile, and none", got)
	}
}
