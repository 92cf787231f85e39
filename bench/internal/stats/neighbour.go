package stats

import (
	"fmt"
	"math"
	"slices"

	"example.com/hotpath/bench/internal/record"
)

// A neighbour on the core's other hardware thread slows some code twice over, and other
// code hardly at all. So a ratio can have two values, and pairing does not cancel that.
// Each build says what share of its time was disturbed, and a straight line through a
// series' speeds tells its time in either state.

// A timeModel holds the weighted sums over builds from which that line is drawn.
type timeModel struct {
	builds, weight, weightSquared          float64
	time, timeShare                        float64
	speed, share, shareSquared, speedShare float64
}

// with returns the model with a build added, or with a sign of -1 taken out.
func (m timeModel) with(time, share, weight, sign float64) timeModel {
	w := sign * weight
	return timeModel{
		m.builds + sign, m.weight + w, m.weightSquared + w*weight, m.time + w*time, m.timeShare + w*time*share,
		m.speed + w/time, m.share + w*share, m.shareSquared + w*share*share, m.speedShare + w*share/time,
	}
}

// ridge draws the line's slope towards zero where the builds were all disturbed alike.
const ridge = 0.002

// shareVariance returns that of the builds' disturbed shares, or zero if they are too few to draw a line through.
func (m timeModel) shareVariance() float64 {
	const fewestBuilds = 5
	if m.builds < fewestBuilds {
		return 0
	}
	share := m.share / m.weight
	return max(0, m.shareSquared/m.weight-share*share)
}

// slopeKept returns the share of the slope that the ridge leaves.
func (m timeModel) slopeKept() float64 { return m.shareVariance() / (m.shareVariance() + ridge) }

// loss returns the share of its speed that the code loses to a neighbour.
func (m timeModel) loss() float64 {
	const most = 0.6 // half the core, and some of its caches
	if m.shareVariance() == 0 {
		return 0
	}
	share, speed := m.share/m.weight, m.speed/m.weight
	slope := (m.speedShare/m.weight - speed*share) / (m.shareVariance() + ridge)
	return min(most, max(0, -slope/(speed-slope*share)))
}

// at returns the mean time of the builds, had each been disturbed for that share of its time.
func (m timeModel) at(share float64) float64 {
	loss := m.loss()
	return (m.time - loss*m.timeShare) / m.weight / (1 - loss*share)
}

// ofItsOwnState is the variance of a build's time, by its disturbed share, over that of an
// undisturbed one. It is highest where the neighbour came and went, which the canary only samples.
func ofItsOwnState(share float64) float64 { return 1 + 12*share*(1-share) + 2*share }

// ofAnUndisturbedCore is the variance of that time once corrected, which grows with the correction.
func ofAnUndisturbedCore(share float64) float64 { return 1 + 15*share }

// weigh gives a build one weight in both series, so that what slowed both still cancels.
func weigh(a, b *record.Series, variance func(share float64) float64) []float64 {
	weights := make([]float64, min(len(a.Builds), len(b.Builds))) // the control sits out the later ones
	for i := range weights {
		weights[i] = 2 / (variance(a.Builds[i].Disturbed) + variance(b.Builds[i].Disturbed))
	}
	return weights
}

// A model is that of a series' times without one build, or with all for -1.
type model func(without int) timeModel

func modelOf(s *record.Series, times, weights []float64) model {
	var all timeModel
	for i, weight := range weights {
		all = all.with(times[i], s.Builds[i].Disturbed, weight, 1)
	}
	return func(without int) timeModel {
		if without < 0 {
			return all
		}
		return all.with(times[without], s.Builds[without].Disturbed, weights[without], -1)
	}
}

// undisturbedMean returns the mean of a series' times on an undisturbed core.
func undisturbedMean(s *record.Series, times []float64) float64 {
	return modelOf(s, times, weigh(s, s, ofAnUndisturbedCore))(-1).at(0)
}

// A modelPair is the models of two series, with the same weights.
type modelPair struct{ a, b model }

func (p modelPair) ratioAt(share float64) estimator {
	return func(without int) float64 { return math.Log(p.a(without).at(share) / p.b(without).at(share)) }
}

// share returns the mean disturbed share of the builds.
func (p modelPair) share(without int) float64 {
	return (p.a(without).share + p.b(without).share) / (2 * p.a(without).weight)
}

// estimate is the jackknife, with fewer degrees of freedom as the weights are more unequal.
func (p modelPair) estimate(e estimator) ratio {
	all := p.a(-1)
	r := jackknife(int(all.builds), e)
	r.freedom = min(r.freedom, max(1, all.weight*all.weight/all.weightSquared-1))
	return r
}

// compareTimes estimates the ratio of two series' times, a over b, on an undisturbed core.
// Where a neighbour slows both alike, even a disturbed build tells that ratio.
func compareTimes(t *record.Table, ofA, ofB *record.Series, a, b []float64) ratio {
	if t.Method == record.Unpaired {
		return unpairedRatio(a, b)
	}
	modelsBy := func(variance func(float64) float64) modelPair {
		weights := weigh(ofA, ofB, variance)
		return modelPair{modelOf(ofA, a, weights), modelOf(ofB, b, weights)}
	}
	usual := modelsBy(ofItsOwnState)
	// At the share of the builds that are left in, or a lone undisturbed one would seem to decide the ratio.
	r := usual.estimate(func(without int) float64 { return usual.ratioAt(usual.share(without))(without) })
	if usual.share(-1) > 0 && usual.a(-1).builds > 1 {
		r = r.withoutNeighbour(usual, modelsBy(ofAnUndisturbedCore), unlikeness(garbageRate(ofA), garbageRate(ofB)), RarelyQuiet(t))
	}
	r.spent, r.bias = 1-t.Rule.Risk(max(len(a), len(b))), math.Hypot(r.bias, bias(t, ofA, ofB))
	return r
}

// withoutNeighbour turns the ratio of the builds as they were into that of an undisturbed core.
// If the builds do not tell that well, the interval widens by what a neighbour may have done.
func (r ratio) withoutNeighbour(usual, quiet modelPair, unlikeness float64, rarelyQuiet bool) ratio {
	share := usual.share(-1)
	undisturbed := quiet.estimate(quiet.ratioAt(0))
	shift := quiet.estimate(func(without int) float64 { return quiet.ratioAt(0)(without) - usual.ratioAt(share)(without) })

	// Choosing between the two on weak evidence would favour whichever is more off.
	const strong, negligible = 0.002, 0.01
	differs := math.Abs(shift.log) > max(negligible, shift.halfWidth(strong))
	if differs {
		undisturbed.disturbed = new(usual.estimate(usual.ratioAt(1)))
	}
	undisturbed.bias = 0.05 * math.Abs(shift.log) // errors in the shares flatten the line

	// Unlike code loses unequally to a neighbour, which may be all of a difference. Everyday
	// code against arithmetic has differed by up to 2 times, from an unlikeness of 0.6.
	const mostUnequal, quiteUnlike = 2.2, 0.6
	unlike := min(1, unlikeness/quiteUnlike)
	doubtful := max(Margin, math.Abs(r.log)) < share*math.Pow(unlike, 1.5)*math.Log(mostUnequal)
	if !rarelyQuiet && (doubtful || differs) {
		return undisturbed
	}
	r.onlyDisturbed = doubtful

	// Whatever the code, the work by which the two differ may lose more or less than the rest. The
	// builds' own estimate of that counts as far as it is more precise than what is possible.
	const ofTheDifference, most = 0.25, 0.35
	possible, known := share*min(most, (1+unlike)*ofTheDifference*math.Abs(r.log)), 0.0
	if !rarelyQuiet && possible > 0 {
		known = min(quiet.a(-1).slopeKept(), quiet.b(-1).slopeKept()) / (1 + math.Pow(shift.halfWidth(alpha)/possible, 2))
	}
	// A larger shift widens it too, unless it is known far less well than it could be large.
	plausible := Margin + ofTheDifference*math.Abs(r.log)
	seen := 2 * math.Sqrt(max(0, shift.log*shift.log-shift.stdErr*shift.stdErr)) / (1 + shift.stdErr*shift.stdErr/(plausible*plausible))
	r.log, r.bias = r.log+known*shift.log, max((1-known)*seen, possible*math.Sqrt(1-known))
	return r
}

// dependsOnState reports whether a disturbed core has the other winner, and not merely none.
func (r ratio) dependsOnState() bool {
	const chance = 0.1
	return r.disturbed != nil && r.log*r.disturbed.log < 0 && math.Abs(r.disturbed.log) > r.disturbed.halfWidth(chance)
}

// OnlyDisturbed reports whether a difference between two series was seen only on a disturbed core, and may be a neighbour's doing.
func OnlyDisturbed(t *record.Table, a, b *record.Series) bool { return compare(t, a, b).onlyDisturbed }

// quietBuilds counts those in which the baseline was disturbed for less than a share of its time.
func quietBuilds(t *record.Table, share float64) (quiet int) {
	for _, build := range t.Series[0].Builds {
		if build.Disturbed < share {
			quiet++
		}
	}
	return quiet
}

// RarelyQuiet reports whether a table has too few builds on a mostly undisturbed core to draw the line through.
func RarelyQuiet(t *record.Table) bool {
	const fewest, mostly = 3, 0.5
	return quietBuilds(t, mostly) < min(fewest, len(t.Series[0].Builds))
}

// widenedByNeighbour reports whether the allowance for a neighbour makes the interval of a rival's ratio too wide to stop at.
func widenedByNeighbour(t *record.Table, rival *record.Series, r ratio) bool {
	return r.bias > math.Hypot(max(loosest, ampleShare*math.Abs(r.log)), bias(t, &t.Series[0], rival))
}

// NeedsQuiet reports whether only more undisturbed builds can give a table a verdict on unlike code, or a tight interval.
func NeedsQuiet(t *record.Table) bool {
	const hardly = 0.25
	base := &t.Series[0]
	return quietBuilds(t, hardly) < FirstLook && slices.ContainsFunc(t.Series[1:], func(s record.Series) bool {
		r := compare(t, base, &s)
		return r.onlyDisturbed || widenedByNeighbour(t, &s, r) || Unlike(garbageRate(base), garbageRate(&s)) && r.interval(alpha).Verdict() == Unclear
	})
}

func (t *Table) warnOfNeighbour() {
	if RarelyQuiet(t.Record) && t.Builds >= FirstLook {
		t.addWarning(record.BusyMachine, "",
			"another program shared the core in nearly every build, which slows some code more than other", "run it again at a quieter time")
	}
	for i, row := range t.Rows[1:] {
		if r := compare(t.Record, &t.Record.Series[0], &t.Record.Series[i+1]); r.dependsOnState() && row.Speedup.Verdict() != Unclear {
			t.addWarning(record.Neighbour, row.Impl,
				fmt.Sprintf("its time differs by %+.0f%% with a core to itself, but by %+.0f%% while another program shares the core", 100/row.Speedup.Value-100, 100/row.Disturbed.Value-100),
				"go by the figure for the kind of machine that your program will run on")
		}
	}
}
