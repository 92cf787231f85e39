package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"example.com/hotpath/bench/internal/record"
)

// Speedup returns the mean time of base over that of variant, with two-sided
// bounds that miss the truth with chance alpha.
func Speedup(t *record.Table, base, variant *record.Series, alpha float64) Interval {
	return compare(t, base, variant).interval(alpha)
}

// A ratio is an estimate of a ratio of means, and how far it may be off.
type ratio struct {
	log     float64
	stdErr  float64 // of log
	freedom float64 // degrees of; zero if there is too little data for an error
	spent   float64 // the share of the risk that went to other looks at the samples
	bias    float64 // of log, which no number of builds would take away

	disturbed     *ratio // on a core that a neighbour slows, if that differs
	onlyDisturbed bool   // it was never seen on an undisturbed core, where the winner might be another
}

// compare estimates the speed-up of variant over base.
func compare(t *record.Table, base, variant *record.Series) ratio {
	return compareTimes(t, base, variant, buildMeans(base), buildMeans(variant))
}

// compareValues estimates mean(a)/mean(b) from a figure for each build, in a unit that is no time.
func compareValues(t *record.Table, a, b []float64, paired bool) ratio {
	if !paired {
		return unpairedRatio(a, b)
	}
	builds := min(len(a), len(b)) // the control sits out the later ones
	r := pairedRatio(a[:builds], b[:builds])
	r.spent = 1 - t.Rule.Risk(max(len(a), len(b)))
	return r
}

// buildMeans returns the mean time of an operation in each build. It is the mean
// that a program pays; a median would hide collections and resizes.
func buildMeans(s *record.Series) []float64 {
	means := make([]float64, len(s.Builds))
	for i, slices := range s.Builds {
		means[i] = meanTime(slices.Slices)
	}
	return means
}

func meanTime(s record.Slices) float64 {
	const floor = 1e-6 // a coarse clock may read zero
	return max(floor, s.NsPerOp())
}

// pairedRatio estimates mean(a)/mean(b), where a[i] and b[i] were measured
// together. What slows both halves of a pair alike cancels.
func pairedRatio(a, b []float64) ratio { return jackknife(len(a), logRatio(a, b)) }

// An estimator works out its figure without one build, or with all for -1.
type estimator func(without int) float64

func logRatio(a, b []float64) estimator {
	sumA, sumB := floats.Sum(a), floats.Sum(b)
	return func(without int) float64 {
		if without < 0 {
			return math.Log(sumA / sumB)
		}
		return math.Log((sumA - a[without]) / (sumB - b[without]))
	}
}

// jackknife finds an estimate's error from how far it moves when each build in
// turn is left out. It needs no formula for the variance of a ratio.
func jackknife(builds int, estimate estimator) ratio {
	r := ratio{log: estimate(-1)}
	if builds < 2 {
		return r
	}
	without := make([]float64, builds)
	for i := range without {
		without[i] = estimate(i)
	}
	n := float64(builds)
	r.stdErr, r.freedom = stat.StdDev(without, nil)*(n-1)/math.Sqrt(n), n-1
	return r
}

// unpairedRatio estimates mean(a)/mean(b) from independent samples, by Welch's
// method on the logarithms of the two means.
func unpairedRatio(a, b []float64) ratio {
	r := ratio{log: math.Log(stat.Mean(a, nil) / stat.Mean(b, nil))}
	if len(a) < 2 || len(b) < 2 {
		return r
	}
	var variance, spread float64
	for _, sample := range [][]float64{a, b} {
		n := float64(len(sample))
		mean, sampleVariance := stat.MeanVariance(sample, nil)
		part := sampleVariance / (n * mean * mean)
		variance += part
		spread += part * part / (n - 1)
	}
	r.stdErr, r.freedom = math.Sqrt(variance), float64(min(len(a), len(b))-1)
	if spread > 0 {
		r.freedom = variance * variance / spread
	}
	return r
}

// halfWidth returns the distance from log to either of its bounds.
func (r ratio) halfWidth(alpha float64) float64 {
	if r.freedom == 0 {
		return math.Inf(1)
	}
	return math.Hypot(r.bias, r.stdErr*distuv.StudentsT{Sigma: 1, Nu: r.freedom}.Quantile(1-alpha*(1-r.spent)/2))
}

func (r ratio) interval(alpha float64) Interval {
	half := r.halfWidth(alpha)
	i := Interval{Value: math.Exp(r.log), Low: math.Exp(r.log - half), High: math.Exp(r.log + half)}
	// Bounds a thousandfold apart from the estimate say nothing. NaN lands here too.
	if !(half < math.Log(1000)) || i.High >= Unbounded {
		i.Low, i.High = 0, Unbounded
	}
	return i
}

// spread returns the standard deviation of a single build's ratio, as a share.
func (r ratio) spread(builds int) float64 {
	return r.stdErr * math.Sqrt(float64(builds))
}
