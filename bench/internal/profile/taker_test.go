package profile

import (
	"testing"
	"time"

	"example.com/hotpath/bench/internal/harness/sampler"
)

func TestWaitingForACoreIsNotTakenForSleep(t *testing.T) {
	for name, c := range map[string]struct {
		samples float64 // the CPU time accounts for 2,000
		queued  time.Duration
		inCalls bool
		asleep  bool
	}{
		"running":                  {samples: 2100},
		"running in calls":         {samples: 2100, inCalls: true},
		"running, busy machine":    {samples: 2600, queued: time.Second},
		"asleep in calls":          {samples: 2600, inCalls: true, asleep: true},
		"asleep, busy machine":     {samples: 2600, queued: time.Second, inCalls: true, asleep: true},
		"asleep in other assembly": {samples: 2600, queued: time.Millisecond, asleep: true},
	} {
		usage := sampler.Usage{CPU: 200 * time.Millisecond, Period: 100 * time.Microsecond, Queued: c.queued}
		s := cpuLaunch{launch: launch{Usage: usage}, samples: c.samples, inCalls: c.inCalls}
		if got := s.foundAsleep(); got != c.asleep {
			t.Errorf("%s: found asleep is %t, want %t", name, got, c.asleep)
		}
	}
}
