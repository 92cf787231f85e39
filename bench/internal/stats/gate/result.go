package gate

import (
	"fmt"
	"io"
	"strings"

	"example.com/hotpath/bench/internal/cli"
)

func (r Result) with(outcome Outcome) []Finding {
	var found []Finding
	for _, f := range r.Findings {
		if f.Outcome == outcome {
			found = append(found, f)
		}
	}
	return found
}

// Err returns a failed check that names the regressions, or nil if there are none.
func (r Result) Err() error {
	var names []string
	for _, f := range r.with(Regressed) {
		names = append(names, f.Name)
	}
	if len(names) == 0 {
		return nil
	}
	return cli.Failed(fmt.Errorf("slower than the base by more than %v: %s", r.Threshold, strings.Join(names, ", ")))
}

// Write prints the decision, and the benchmarks that are not clearly within the threshold.
func (r Result) Write(w io.Writer) error {
	regressed, undecided := r.with(Regressed), r.with(Undecided)
	var text strings.Builder
	fmt.Fprintf(&text, "\nGate at %v: ", r.Threshold)
	switch {
	case len(r.Findings) == 0:
		text.WriteString("passed, but no benchmark was compared.\n")
	case len(regressed) > 0:
		text.WriteString("FAILED.")
	case len(undecided) > 0 || r.Partial:
		text.WriteString("passed for want of evidence.")
	default:
		text.WriteString("passed.")
	}
	if len(r.Findings) > 0 {
		fmt.Fprintf(&text, " %d past it, %d too uncertain to tell, %d within it.\n", len(regressed), len(undecided), len(r.with(Within)))
	}
	for _, f := range regressed {
		fmt.Fprintf(&text, "  regressed  %s: %s\n", f.Name, f.change())
	}
	for _, f := range undecided {
		fmt.Fprintf(&text, "  uncertain  %s: %s\n    %s\n", f.Name, f.change(), f.Settle)
	}
	for _, why := range r.Unseen {
		fmt.Fprintf(&text, "  not judged: %s\n", why)
	}
	if r.Partial {
		text.WriteString("  Some benchmarks never reached the gate: raise --budget.\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func (f Finding) change() string {
	percent := func(ratio float64) string { return fmt.Sprintf("%+.1f%%", 100*(ratio-1)) }
	if !f.Cost.Bounded() {
		return fmt.Sprintf("time %s, with too few builds for an interval", percent(f.Cost.Value))
	}
	return fmt.Sprintf("time %s (%s to %s)", percent(f.Cost.Value), percent(f.Cost.Low), percent(f.Cost.High))
}
