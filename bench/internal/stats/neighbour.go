package stats

import (
	"fmt"
	"math"

	"example.com/hotpath/bench/internal/record"
)

// A neighbour on the core's other hardware thread slows some code twice over, and other
// code hardly at all. So a ratio can have two values, and pairing does not cancel that.
// Each build says what share of its time was disturbed, and a straight line through a
// series' speeds tells its time in either state.

// A timeModel holds the sums over builds from which that line is drawn.
type timeModel struct {
	builds, time, timeShare                float64
	speed, share, shareSquared, speedShare float64
}

// with returns the model with a build added, or with a weight of -1 taken out.
func (m timeModel) with(time, share, weight float64) timeModel {
	return timeModel{
		m.builds + weight, m.time + weight*time, m.timeShare + weight*time*share,
		m.speed + weight/time, m.share + weight*share, m.shareSquared + weight*share*share, m.speedShare + weight*share/time,
	}
}

// loss returns the share of its speed that the code loses to a neighbour.
func (m timeModel) loss() float64 {
	const (
		fewestBuilds = 5
		most         = 0.6 // half the core, and some of its caches
		// ridge draws the slope towards zero where the builds were all disturbed alike.
		ridge = 0.002
	)
	if m.builds < fewestBuilds || m.share == 0 {
		return 0
	}
	share, speed := m.share/m.builds, m.speed/m.builds
	slope := (m.speedShare/m.builds - speed*share) / (m.shareSquared/m.builds - share*share + ridge)
	return min(most, max(0, -slope/(speed-slope*share)))
}

// at returns the mean time of the builds, had each been disturbed for that share of its time.
func (m timeModel) at(share float64) float64 {
	loss := m.loss()
	return (m.time - loss*m.timeShare) / m.builds / (1 - loss*share)
}

// modelOf returns the model of a series' times, without one build or with all for -1.
func modelOf(s *record.Series, times []float64) func(without int) timeModel {
	var all timeModel
	for i, time := range times {
		all = all.with(time, s.Builds[i].Disturbed, 1)
	}
	return func(without int) timeModel {
		if without < 0 {
			return all
		}
		return all.with(times[without], s.Builds[without].Disturbed, -1)
	}
}

// undisturbedMean returns the mean of a series' times on an undisturbed core.
func undisturbedMean(s *record.Series, times []float64) float64 { return modelOf(s, times)(-1).at(0) }

// compareTimes estimates the ratio of two series' times, a over b, on an undisturbed core.
// Where a neighbour does not change the ratio, it is taken in the state that the builds
// had on average, for which it is known best.
func compareTimes(t *record.Table, ofA, ofB *record.Series, a, b []float64) ratio {
	if t.Method == record.Unpaired {
		return unpairedRatio(a, b)
	}
	builds := min(len(a), len(b)) // the control sits out the later ones
	modelA, modelB := modelOf(ofA, a[:builds]), modelOf(ofB, b[:builds])
	at := func(share float64) estimator {
		return func(without int) float64 { return math.Log(modelA(without).at(share) / modelB(without).at(share)) }
	}
	share := (modelA(-1).share + modelB(-1).share) / float64(2*builds)
	usual, undisturbed := at(share), at(0)
	r := jackknife(builds, usual)

	const chance, negligible = 0.05, 0.01
	shift := func(without int) float64 { return undisturbed(without) - usual(without) }
	if size := math.Abs(shift(-1)); size > negligible && size > jackknife(builds, shift).halfWidth(chance) {
		r = jackknife(builds, undisturbed)
		r.disturbed = new(jackknife(builds, at(1)))
	}
	r.spent, r.bias = 1-t.Rule.Risk(max(len(a), len(b))), bias(t, ofA, ofB)
	return r
}

// dependsOnState reports whether the two states of the core have different winners.
func (r ratio) dependsOnState() bool { return r.disturbed != nil && r.log*r.disturbed.log < 0 }

// alwaysDisturbed reports whether a table has too few builds on a mostly undisturbed core to draw the line through.
func alwaysDisturbed(t *record.Table) bool {
	const fewest, mostly = 3, 0.5
	quiet := 0
	for _, build := range t.Series[0].Builds {
		if build.Disturbed < mostly {
			quiet++
		}
	}
	return quiet < min(fewest, len(t.Series[0].Builds))
}

func (t *Table) warnOfNeighbour() {
	if alwaysDisturbed(t.Record) && t.Builds >= FirstLook {
		t.addWarning(record.BusyMachine, "",
			"another program shared the core in nearly every build, which slows some code more than other", "run it again at a quieter time")
	}
	for i, row := range t.Rows[1:] {
		if r := compare(t.Record, &t.Record.Series[0], &t.Record.Series[i+1]); r.dependsOnState() && row.Speedup.Verdict() != Unclear {
			t.addWarning(record.Neighbour, row.Impl,
				fmt.Sprintf("its speed-up is %.2f× on an undisturbed core, but %.2f× while another program shares the core", row.Speedup.Value, row.Disturbed.Value),
				"go by the figure for the kind of machine that your program will run on")
		}
	}
}
