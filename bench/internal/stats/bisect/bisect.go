// Package bisect finds the commit that slowed a benchmark, by a binary search
// whose answers are noisy. It knows commits only by their places in a range,
// and leaves the measuring to its caller.
//
// The steps are cheap and may err, since each need only tell two known levels
// apart. No commit is named on their word: it must then prove slower than its
// parent in a full measurement of its own.
package bisect

import (
	"errors"
	"math"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// A Reading is one commit's cost beside an earlier one's. In a unit other than time, slower means worse.
type Reading struct {
	Slowdown stats.Interval // the later cost over the earlier, by which the search goes
	Change   stats.Interval // the later value over the earlier, as it is reported
	Verdict  stats.Verdict  // of the later commit
	Spread   float64        // the standard deviation of one build's slowdown, as a share
	Builds   int
}

// A Measurer measures two commits in a number of builds, or until the result is
// settled if that is zero. Its error is ErrUnusable if after cannot be measured.
type Measurer func(before, after, builds int) (Reading, error)

// ErrUnusable says that a commit does not build, or that the benchmark does not run there.
var ErrUnusable = errors.New("the commit cannot be measured")

// A Result is the end of a search.
type Result struct {
	Finding record.Finding
	// The slowdown came after commit Before and no later than After: surely if it
	// was Found, and otherwise as far as the search had got.
	Before, After int
	Step          Reading // of After against Before, if it was Found
	Later         []int   // commits after the one found that are slower than their parents too
}

const (
	// A step's builds. Two are the fewest that show a spread; beyond the most, a
	// wrong turn costs less than making sure.
	fewestBuilds, mostBuilds = 2, 48
	// wantedOdds is how much likelier one level must be than the other to end a step.
	wantedOdds = 200
	// leastNoise keeps a few builds that happen to agree from passing for certainty.
	leastNoise = 0.005
	// leastShare of a slowdown makes a commit its cause. Below, it is one of many.
	leastShare = 0.25
	// attempts is how often the search starts, each time with more builds.
	attempts = 3
)

// Search looks for the first slow commit after 0 and up to last, given the reading
// of those two. If measure fails, the result says how far the search had got.
func Search(last int, ends Reading, measure Measurer) (_ Result, err error) {
	// On a busy machine the clock ends a full measurement after a few builds.
	if ends.Verdict == stats.Unclear && ends.Builds < mostBuilds {
		ends, err = measure(0, last, mostBuilds)
	}
	if err != nil || ends.Verdict == stats.Unclear {
		return Result{Finding: record.Inconclusive, After: last}, err
	}
	if ends.Verdict != stats.Slower {
		return Result{Finding: record.NoSlowdown, After: last}, nil
	}
	s := search{
		measure: measure, unusable: map[int]bool{},
		ends: ends.Slowdown, total: math.Log(ends.Slowdown.Value), noise: max(ends.Spread, leastNoise),
	}
	if ends.Spread == 0 { // a count, such as of allocations: the smallest step in it is sure
		s.noise = min(s.noise, s.total/10)
	}
	found, err := s.run(last)
	// A step that falls short of the whole leaves room for an earlier one.
	if err != nil || found.Finding != record.Found || found.Before == 0 || found.Step.Slowdown.High*(1+stats.Margin) >= ends.Slowdown.Value {
		return found, err
	}
	if ends, err = measure(0, found.Before, 0); err != nil {
		return found, err
	}
	earlier, err := Search(found.Before, ends, measure)
	if earlier.Finding != record.Found {
		return found, err
	}
	earlier.Later = append(earlier.Later, found.After)
	return earlier, err
}

type search struct {
	measure  Measurer
	ends     stats.Interval
	total    float64 // the logarithm of the slowdown between the ends
	noise    float64 // of one build
	unusable map[int]bool
}

func (s *search) run(last int) (r Result, err error) {
	// Enough builds to put half-way three standard errors from either level.
	tooNoisy := 3 * s.noise / (s.total / 2)
	builds := int(min(mostBuilds, max(fewestBuilds, math.Ceil(tooNoisy*tooNoisy))))
	for range attempts {
		r = Result{Finding: record.Inconclusive, After: last}
		if err = s.narrow(&r, builds); err == nil {
			err = s.confirm(&r)
		}
		if err != nil || r.Finding != record.Inconclusive {
			break
		}
		builds = min(3*builds, mostBuilds)
	}
	return r, err
}

// narrow closes in on where the cost passes half-way between the ends.
func (s *search) narrow(r *Result, builds int) error {
	for {
		commit, ok := s.middle(r.Before, r.After)
		if !ok {
			return nil
		}
		switch slow, err := s.isSlow(commit, builds); {
		case errors.Is(err, ErrUnusable):
			s.unusable[commit] = true
		case err != nil:
			return err
		case slow:
			r.After = commit
		default:
			r.Before = commit
		}
	}
}

// confirm gives the place where a search ended its finding, if it can.
func (s *search) confirm(r *Result) error {
	least := math.Exp(leastShare * s.total)
	step, err := s.measure(r.Before, r.After, 0)
	if err != nil {
		return err
	}
	if step.Verdict == stats.Slower && step.Slowdown.Value >= least {
		r.Finding, r.Step = record.Found, step
		return nil
	}
	if step.Slowdown.High >= least || r.Before == 0 {
		return nil
	}
	// There is no step here. After a wrong turn, the cost is that of one of the ends.
	here, err := s.measure(0, r.Before, 0)
	if err == nil && here.Verdict == stats.Slower && here.Slowdown.Value >= least && here.Slowdown.High < s.ends.Low {
		r.Finding = record.Gradual
	}
	return err
}

// middle returns the usable commit nearest to the middle of two, if one lies between.
func (s *search) middle(before, after int) (commit int, ok bool) {
	middle := (before + after) / 2
	for distance := range after - before {
		for _, commit := range []int{middle + distance, middle - distance} {
			if before < commit && commit < after && !s.unusable[commit] {
				return commit, true
			}
		}
	}
	return 0, false
}

// isSlow reports whether a commit's cost is nearer to that of the slow end. It adds
// builds while that is unclear; each reading replaces the one before, whose layouts it includes.
func (s *search) isSlow(commit, builds int) (bool, error) {
	for ; ; builds = min(2*builds, mostBuilds) {
		reading, err := s.measure(0, commit, builds)
		if err != nil {
			return false, err
		}
		// A step has too few builds to know its noise, so it takes that of the ends.
		stdErr := max(s.noise, reading.Spread) / math.Sqrt(float64(builds))
		pastHalf := math.Log(reading.Slowdown.Value) - s.total/2
		logOdds := math.Abs(pastHalf) * s.total / (stdErr * stdErr) // of two normal distributions
		// No number of builds would decide a commit that is clearly at neither level.
		partway := s.total/2-math.Abs(pastHalf) > max(3*stdErr, leastShare*s.total)
		if partway || logOdds >= math.Log(wantedOdds) || builds == mostBuilds {
			return pastHalf > 0, nil
		}
	}
}
