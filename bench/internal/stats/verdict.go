package stats

import (
	"fmt"
	"math"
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

// maxAdvisedBuilds is the most builds worth suggesting.
const maxAdvisedBuilds = 400

// buildsToSettle returns how many builds would give a verdict if the estimate
// and its spread stayed as they are, or zero if no sensible number would.
func buildsToSettle(r ratio, builds int, alpha float64) int {
	for n := builds + 1; n <= maxAdvisedBuilds; n += 1 + n/8 {
		more := ratio{log: r.log, stdErr: r.spread(builds) / math.Sqrt(float64(n)), freedom: float64(n - 1)}
		// The estimate will move too, so leave it some room.
		more.stdErr *= 1.25
		if more.interval(alpha).Verdict() != Unclear {
			return n
		}
	}
	return 0
}

func settleAdvice(r ratio, builds int, alpha float64, paired bool) string {
	if !paired {
		return "measure with hotpath bench, which interleaves the variants over many layouts"
	}
	if builds < WantedBuilds {
		return fmt.Sprintf("measure with %d builds or more (--builds, and a --budget that allows them)", WantedBuilds)
	}
	if n := buildsToSettle(r, builds, alpha); n > 0 {
		return fmt.Sprintf("about %d builds (--builds %d) should settle it", n, n)
	}
	return "more builds are unlikely to settle it: use a quieter machine, or --funcalign 64 to damp the effect of placement"
}
