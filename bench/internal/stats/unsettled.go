package stats

import (
	"math"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/record"
)

// Unsettled is the part of a run that more measuring would settle.
type Unsettled struct {
	Tables      int
	Comparisons []string      // that hold them, in the order of the run
	Budget      time.Duration // to measure those comparisons again
	Whole       time.Duration // to measure the whole run again
}

// Unsettled finds the tables that are uncertain at the gate or, without a gate,
// unclear or short of builds, and those that the budget left out. A table that
// no sensible number of builds would settle is not among them.
func (s *Summary) Unsettled() Unsettled {
	var u Unsettled
	builds := map[string]int{} // that the next run needs, by comparison
	open := func(comparison string) {
		if u.Tables++; !slices.Contains(u.Comparisons, comparison) {
			u.Comparisons = append(u.Comparisons, comparison)
		}
	}
	atGate := s.Gate.wantedBuilds()
	for _, c := range s.Comparisons {
		for _, t := range c.Tables {
			wanted := atGate[t.Record]
			if s.Gate == nil {
				wanted = t.wantedBuilds()
			}
			if builds[c.Record.Name] += max(wanted, t.Builds); wanted > t.Builds {
				open(c.Record.Name)
			}
		}
	}
	for _, lost := range s.Run.Unmeasured {
		if lost.Cause == record.CauseOverBudget && lost.Side != record.Base {
			builds[lost.Comparison] += WantedBuilds
			open(lost.Comparison)
		}
	}

	const setUp = 20 * time.Second // to compile, link and profile
	each := buildTime(s.Run)
	u.Budget, u.Whole = setUp, setUp
	for name, n := range builds {
		if u.Whole += time.Duration(n) * each; slices.Contains(u.Comparisons, name) {
			u.Budget += time.Duration(n) * each
		}
	}
	return u
}

// wantedBuilds returns how many builds would settle each uncertain table.
func (g *Gate) wantedBuilds() map[*record.Table]int {
	wanted := map[*record.Table]int{}
	if g != nil {
		for _, row := range g.With(Uncertain) {
			cost, most := row.cost()
			n := buildsFor(len(row.Table.Series[0].Builds), math.Log(cost.High/cost.Value), math.Abs(math.Log(most/cost.Value)))
			wanted[row.Table] = max(wanted[row.Table], n)
		}
	}
	return wanted
}

// wantedBuilds returns how many builds would give every row a verdict.
func (t *Table) wantedBuilds() (wanted int) {
	if t.Record.Method == record.Unpaired {
		return 0
	}
	for _, row := range t.Rows[1:] {
		if size := math.Abs(math.Log(row.Speedup.Value)); row.Verdict == Unclear {
			wanted = max(wanted, buildsFor(t.Builds, math.Log(row.Speedup.High/row.Speedup.Value), max(size, Margin-size)))
		}
	}
	if slices.ContainsFunc(t.Warnings, func(w record.Warning) bool { return w.Kind == record.FewBuilds }) {
		return max(wanted, WantedBuilds)
	}
	return wanted
}

// buildsFor returns how many builds would bring a bound, now width from its
// estimate, within room of it. It is zero if nobody would wait for so many.
func buildsFor(builds int, width, room float64) int {
	if builds < WantedBuilds {
		return WantedBuilds
	}
	// The width falls with the root of the count. The estimate will move too, so leave it some room.
	narrowing := 1.25 * width / room
	if wanted := math.Ceil(float64(builds) * narrowing * narrowing); wanted <= maxAdvisedBuilds {
		return int(wanted)
	}
	return 0
}

// buildTime estimates how long one build of one table takes. A run of few builds
// went mostly to compiling and finding benchmarks, so there it goes by the samples.
func buildTime(run *record.Run) time.Duration {
	const overhead, launch = 3, 50 * time.Millisecond
	var tables, builds, took, sampled time.Duration
	for _, o := range run.Origins {
		took += time.Duration(o.Seconds * float64(time.Second))
	}
	for _, c := range run.Comparisons {
		for _, t := range c.Tables {
			tables++
			builds += time.Duration(len(t.Series[0].Builds))
			for _, s := range t.Series {
				sampled += time.Duration(s.NsPerOp()*float64(s.Builds[0].TotalOps())) * time.Duration(len(s.Builds))
			}
		}
	}
	switch {
	case builds == 0:
		return overhead * launch
	case builds < tables*WantedBuilds/2:
		return min(took/builds, overhead*sampled/builds+launch)
	}
	return took / builds
}
