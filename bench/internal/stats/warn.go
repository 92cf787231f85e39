package stats

import (
	"fmt"
	"slices"

	"example.com/hotpath/bench/internal/record"
)

// When to warn.
const (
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
	t.warnOfControl()
	t.warnOfNeighbour()
	t.warnOfSolo()
	t.warnOfCollector()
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
	case t.Builds < WantedBuilds && (t.Record.Rule == nil || !t.Record.Rule.Settled):
		advice := "run it again with a larger --budget"
		if t.Record.Rule == nil { // the number of builds was fixed
			advice = fmt.Sprintf("run it again with --builds %d", WantedBuilds)
		}
		t.addWarning(record.FewBuilds, "",
			fmt.Sprintf("it was measured in %d builds, each with its own code layout, and it takes %d to average out their effect", t.Builds, WantedBuilds),
			advice)
	}
}

// dropFewBuilds removes that warning from the tables that the gate has decided,
// to which more builds would add nothing.
func (s *Summary) dropFewBuilds() {
	if s.Gate == nil {
		return
	}
	uncertain := s.Gate.With(Uncertain)
	for _, c := range s.Comparisons {
		for i, t := range c.Tables {
			if !slices.ContainsFunc(uncertain, func(r GateRow) bool { return r.Table == t.Record }) {
				c.Tables[i].Warnings = slices.DeleteFunc(t.Warnings, func(w record.Warning) bool { return w.Kind == record.FewBuilds })
			}
		}
	}
}

func (t *Table) warnOfControl() {
	if t.Control == nil {
		return
	}
	if c := Speedup(t.Record, &t.Record.Series[0], t.Record.Control, t.rowAlpha()); c.Verdict() == Faster || c.Verdict() == Slower {
		t.addWarning(record.ControlOff, "",
			fmt.Sprintf("the baseline measured %.3f times as fast as itself, which chance explains in under 1 table of 100", c.Value),
			"distrust differences of that size here; if it happens again, look for state that instances of the baseline share")
	}
}

func (t *Table) warnOfFewInputs() {
	inputs, rivals := t.Record.Inputs, t.rivals()
	if inputs == 0 || inputs >= learnableInputs || len(rivals) == 0 || float64(inputs)*t.Rows[rivals[0]].NsPerOp >= learnablePassNs {
		return
	}
	t.addWarning(record.FewInputs, "",
		fmt.Sprintf("the workload has so few inputs (%d) that the branch predictor can learn them, which flatters code that branches on its data", inputs),
		fmt.Sprintf("give it %d different inputs or more (in a sweep, with Count)", learnableInputs))
}

func (t *Table) warnOfSeries(i int) {
	row := t.Rows[i]
	if overhead := t.Record.Overhead; row.NsPerOp < shortCallOverheads*overhead {
		t.addWarning(record.ShortCall, row.Impl,
			fmt.Sprintf("the overhead of calling it is up to %.1f ns of its %.1f ns, which hides part of any difference", overhead, row.NsPerOp),
			"let one call do more work, such as a batch of inputs")
	}
	if rare := findRareCost(t.Record, &t.Record.Series[i]); rare.doubtful() {
		t.addWarning(record.RareCost, row.Impl,
			fmt.Sprintf("%.0f%% of its time went to %d long pauses, too few to fix their mean well", 100*rare.share, rare.lumps),
			"add builds (--builds) to meet more of them")
	}
}
