// Package schedule shares the time of a run among its jobs, before any is measured.
package schedule

import (
	"cmp"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/run/job"
)

// The least efforts: that a run chooses by itself, and to which a budget may press
// all jobs alike before the slow ones lose their profiles and then their builds.
const (
	OrdinaryEffort = 0.2
	pressedEffort  = 0.05
)

// A Costing predicts a job's time at an effort, as [job.Job.Cost] does.
type Costing func(effort float64) job.Cost

// An Allotment is what one job may do. With no Builds it is left out.
type Allotment struct {
	Effort  float64
	Builds  int
	Profile bool
}

// Time returns how long the allotment takes.
func (a Allotment) Time(costing Costing) time.Duration {
	cost := costing(a.Effort)
	if !a.Profile {
		cost.Profile = 0
	}
	return time.Duration(a.Builds)*cost.Build + cost.Profile
}

// Aim gives every job all that is wanted, at the highest common effort that fits
// the time, but at OrdinaryEffort or more even if that takes longer.
func Aim(jobs []Costing, wanted Allotment, available time.Duration) []Allotment {
	wanted.Effort, _ = highestEffort(jobs, wanted, OrdinaryEffort, available)
	return slices.Repeat([]Allotment{wanted}, len(jobs))
}

// Keep is Aim for a time that must not be passed.
func Keep(jobs []Costing, wanted Allotment, available time.Duration) []Allotment {
	var fits bool
	if wanted.Effort, fits = highestEffort(jobs, wanted, pressedEffort, available); fits {
		return slices.Repeat([]Allotment{wanted}, len(jobs))
	}
	// The cheapest go first, so that what they leave of their share helps the rest.
	order := make([]int, len(jobs))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(wanted.Time(jobs[a]), wanted.Time(jobs[b])) })
	allotments := make([]Allotment, len(jobs))
	for served, i := range order {
		share := available / time.Duration(len(jobs)-served)
		if least := jobs[i](0).Build; least <= available {
			share = max(share, least)
		}
		allotments[i] = squeeze(jobs[i], wanted, share)
		available -= allotments[i].Time(jobs[i])
	}
	return allotments
}

// squeeze gives up a job's profile, then its effort, and last its builds, which
// are the evidence.
func squeeze(costing Costing, a Allotment, available time.Duration) Allotment {
	if a.Time(costing) <= available {
		return a
	}
	a.Profile = false
	var fits bool
	if a.Effort, fits = highestEffort([]Costing{costing}, a, 0, available); !fits {
		a.Builds = max(0, int(available/max(1, costing(0).Build)))
	}
	return a
}

// highestEffort returns the highest effort from least to 1 at which the jobs fit
// the time, or least and false.
func highestEffort(jobs []Costing, a Allotment, least float64, available time.Duration) (effort float64, fits bool) {
	for a.Effort = 1; ; a.Effort *= 0.95 {
		if a.Effort < max(least, 0.01) {
			a.Effort = least
		}
		var total time.Duration
		for _, costing := range jobs {
			total += a.Time(costing)
		}
		if fits = total <= available; fits || a.Effort == least {
			return a.Effort, fits
		}
	}
}
