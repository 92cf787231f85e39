package stats

import (
	"fmt"
	"math"

	"example.com/hotpath/bench/internal/record"
)

// alpha is the chance that any interval of a table misses the truth.
const alpha = 1 - Confidence

// Verdict returns what the interval says of a speed-up.
func (i Interval) Verdict() Verdict {
	switch {
	case i.Low >= 1-Margin && i.High <= 1+Margin:
		return Same
	case i.Low > 1:
		return Faster
	case i.High < 1:
		return Slower
	default:
		return Unclear
	}
}

// maxAdvisedBuilds is the most builds that a person would wait for.
const maxAdvisedBuilds = 200

// moreEvidence says how much more measuring would bring a bound, now width from
// its estimate, within room of it. It is empty if no sensible amount would.
func moreEvidence(t *record.Table, width, room float64) string {
	builds := len(t.Series[0].Builds)
	if t.Method == record.Unpaired {
		return "measure with hotpath bench, which interleaves the variants over many layouts"
	}
	if builds < WantedBuilds {
		return fmt.Sprintf("measure with %d builds or more (--builds, and a --budget that allows them)", WantedBuilds)
	}
	// The width falls with the root of the count. The estimate will move too, so leave it some room.
	narrowing := 1.25 * width / room
	times := narrowing * narrowing
	switch wanted := math.Ceil(float64(builds) * times); {
	case !(wanted <= maxAdvisedBuilds):
		return ""
	case t.Rule != nil:
		return fmt.Sprintf("about %.0f times as long should settle it: give a larger --budget, or select it alone with --run", math.Ceil(times))
	default:
		return fmt.Sprintf("about %.0f builds (--builds %.0f) should settle it", wanted, wanted)
	}
}

// settleAdvice says what to do about a speed-up whose interval gives no verdict.
func (t *Table) settleAdvice(s *record.Series) string {
	r := compare(t.Record, &t.Record.Series[0], s)
	width, size := r.halfWidth(t.rowAlpha()), math.Abs(r.log)
	if advice := moreEvidence(t.Record, width, max(size, Margin-size)); advice != "" {
		return advice
	}
	return fmt.Sprintf("any difference is under %.0f%%, too small to measure through this noise: %s",
		math.Ceil(100*math.Expm1(size+width)), noiseOf(t.Record, s).advice())
}
