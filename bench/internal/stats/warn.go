package stats

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"example.com/hotpath/bench/internal/record"
)

// When to warn.
const (
	busyStolenShare = 0.10 // of the table's time went to other programs
	busyNoise       = 0.05 // the control's standard deviation between builds

	placementSpread    = 0.05 // a speed-up's standard deviation between builds
	placementOverNoise = 3    // and how many times the noise within builds it must be

	shortCallOverheads = 10 // a call takes fewer than this many empty calls

	// A predictor remembers some thousands of branches: about what runs in this time.
	learnableInputs = 1024
	learnablePassNs = 100e3
)

func (t *Table) warn() {
	if len(t.Rows) > 1 {
		t.warnOfEvidence()
	}
	if t.Record.Method == record.Unpaired {
		return
	}
	t.warnOfNoise()
	t.warnOfPlacement()
	t.warnOfFewInputs()
	for i := range t.Rows {
		t.warnOfSeries(i)
	}
}

func (t *Table) addWarning(kind record.WarningKind, impl, message, advice string) {
	t.Warnings = append(t.Warnings, record.Warning{Kind: kind, Impl: impl, Message: message, Advice: advice})
}

func (t *Table) warnOfEvidence() {
	switch {
	case t.Record.Method == record.Unpaired:
		t.addWarning(record.NotPaired, "",
			"the variants were timed one after another in one build, so drift and placement can pass for a difference",
			"confirm with hotpath bench before acting on a difference below about 50%")
	case t.Builds < WantedBuilds:
		t.addWarning(record.FewBuilds, "",
			fmt.Sprintf("only %d of the %d builds that it takes to sample placement", t.Builds, WantedBuilds),
			"raise --builds, or the --budget that limits them")
	}
}

func (t *Table) warnOfNoise() {
	const quieten = "close other programs, or add builds (--builds) to narrow the intervals"
	var wall, stolen float64
	for _, s := range t.Record.AllSeries() {
		for _, build := range s.Builds {
			for i, ns := range build.NS {
				wall += float64(ns)
				stolen += float64(ns - build.Net(i))
			}
		}
	}
	noise := 0.0
	if control := t.Record.Control; control != nil && !findRareCost(t.Record, control).doubtful() {
		noise = compare(t.Record, &t.Record.Series[0], control).spread(t.Builds)
	}
	switch {
	case stolen > busyStolenShare*wall:
		t.addWarning(record.BusyMachine, "",
			fmt.Sprintf("other programs took %.0f%% of the time; it is left out, but they also share the caches", 100*stolen/wall), quieten)
	case noise > busyNoise:
		t.addWarning(record.BusyMachine, "",
			fmt.Sprintf("the baseline differs from itself by about %.0f%% within a build", 100*noise), quieten)
	}
	if c := t.Control; c != nil && (c.Verdict() == Faster || c.Verdict() == Slower) {
		t.addWarning(record.ControlOff, "",
			fmt.Sprintf("the baseline measured %.3f times as fast as itself, which chance explains in under 1 table of 100", c.Value),
			"distrust differences of that size here; if it happens again, look for state that instances of the baseline share")
	}
}

// warnOfPlacement looks for speed-ups that move from build to build by more than
// they do within one, and blames the side whose own time moves more.
func (t *Table) warnOfPlacement() {
	baseline := &t.Record.Series[0]
	blamed := map[string]bool{}
	for i := 1; i < len(t.Rows); i++ {
		s, spread := &t.Record.Series[i], t.Rows[i].Spread
		if spread < placementSpread || !(spread > placementOverNoise*noiseWithinBuilds(baseline, s)) {
			continue
		}
		if variation(baseline) > variation(s) {
			s = baseline
		}
		if !blamed[s.Impl] {
			blamed[s.Impl] = true
			t.addWarning(record.Placement, s.Impl,
				fmt.Sprintf("its speed moves by about %.0f%% from build to build, more than noise explains: it is sensitive to placement", 100*spread),
				"the figure is the mean over layouts, and your program will get one of them; --funcalign 64 may steady it")
		}
	}
}

// noiseWithinBuilds returns the standard deviation that a build's ratio would have
// if all builds were alike, from how its even and odd rounds differ. It is NaN
// where builds have a single round.
func noiseWithinBuilds(a, b *record.Series) float64 {
	imbalance := func(s record.Sample) float64 {
		var ns, ops [2]float64
		for i := range s.Ops {
			ns[i%2] += float64(s.Net(i))
			ops[i%2] += float64(s.Ops[i])
		}
		return math.Log(ns[0] / ops[0] / (ns[1] / ops[1]))
	}
	halfGaps := make([]float64, len(a.Builds))
	for i := range halfGaps {
		halfGaps[i] = (imbalance(a.Builds[i]) - imbalance(b.Builds[i])) / 2
	}
	return stat.StdDev(halfGaps, nil)
}

func variation(s *record.Series) float64 {
	mean, deviation := stat.MeanStdDev(buildMeans(s), nil)
	return deviation / mean
}

func (t *Table) warnOfFewInputs() {
	inputs, rivals := t.Record.Inputs, t.rivals()
	if inputs == 0 || inputs >= learnableInputs || len(rivals) == 0 || float64(inputs)*t.Rows[rivals[0]].NsPerOp >= learnablePassNs {
		return
	}
	t.addWarning(record.FewInputs, "",
		fmt.Sprintf("the workload has so few inputs (%d) that the branch predictor can learn them, which flatters code that branches on its data", inputs),
		fmt.Sprintf("give it %d different inputs or more", learnableInputs))
}

func (t *Table) warnOfSeries(i int) {
	row := t.Rows[i]
	if overhead := t.Record.Overhead; row.NsPerOp < shortCallOverheads*overhead {
		t.addWarning(record.ShortCall, row.Impl,
			fmt.Sprintf("calling it costs up to %.1f ns of its %.1f ns, which draws its speed-up towards 1", overhead, row.NsPerOp),
			"let one call do more work, such as a batch of inputs")
	}
	if rare := findRareCost(t.Record, &t.Record.Series[i]); rare.doubtful() {
		t.addWarning(record.RareCost, row.Impl,
			fmt.Sprintf("%.0f%% of its time went to %d long pauses, too few to fix their mean well", 100*rare.share, rare.lumps),
			"add builds (--builds) to meet more of them")
	}
}
