package calibrate

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"example.com/hotpath/bench/internal/cli"
)

// FullTrials is the number of trials for which the checks' shares are stated.
const FullTrials = 100

// A Result is a calibration's outcome, as `hotpath calibrate --json` prints it.
type Result struct {
	Checks []Score `json:"checks"`
}

// A Score is one check under one condition.
type Score struct {
	Name      string `json:"name"` // such as "twice/loaded"
	About     string `json:"about"`
	Trials    int    `json:"trials"`
	Hits      int    `json:"hits"` // trials in which the engine was right
	Needed    int    `json:"needed"`
	Forbidden int    `json:"forbidden"` // trials with a finding that may never occur
	Pass      bool   `json:"pass"`
	StockHits int    `json:"stock_hits"`
}

// A referee is what long steady runs say of the allocation case's slowdown.
type referee struct{ low, high float64 }

// newReferee takes the median, as the machine sometimes changes pace between the
// two runs of a pair. A few pairs cannot fix even that, and give their middle half.
func newReferee(trials []trial) referee {
	var steady []float64
	for _, t := range trials {
		steady = append(steady, t.steady...)
	}
	slices.Sort(steady)
	n := len(steady)
	if n < FullTrials {
		return referee{steady[n/4], steady[n-1-n/4]}
	}
	return referee{steady[n/2], steady[n/2]}
}

func (r referee) nearest(slowdown float64) float64 { return min(max(slowdown, r.low), r.high) }

func score(trials []trial) (result Result) {
	steady := newReferee(trials)
	for i, c := range checks {
		var quiet, loaded []findings
		for _, t := range trials {
			quiet, loaded = append(quiet, t.quiet[i]), append(loaded, t.loaded[i])
		}
		result.Checks = append(result.Checks, c.score("quiet", quiet, steady), c.score("loaded", loaded, steady))
	}
	return result
}

func (c check) score(condition string, trials []findings, steady referee) Score {
	s := Score{Name: c.name + "/" + condition, About: c.about, Trials: len(trials)}
	// Even a sound engine misses now and then, so a few trials may hold one miss.
	s.Needed = max(1, s.Trials-max(1, int(c.misses*float64(s.Trials))))
	for _, t := range trials {
		if c.right(t.engine, steady) {
			s.Hits++
		}
		if c.right(t.stock, steady) {
			s.StockHits++
		}
		if c.forbidden != nil && c.forbidden(t.engine) {
			s.Forbidden++
		}
	}
	s.Pass = s.Hits >= s.Needed && s.Forbidden == 0
	return s
}

// Write prints the result as a table.
func (r Result) Write(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "case\tmachine\thotpath\tneeded\t\tstock")
	for i, s := range r.Checks {
		_, condition, _ := strings.Cut(s.Name, "/")
		about, outcome := s.About, "pass"
		if i > 0 && r.Checks[i-1].About == about {
			about = ""
		}
		if !s.Pass {
			outcome = "FAIL"
		}
		fmt.Fprintf(table, "%s\t%s\t%d/%d\t%d\t%s\t%d/%d\n", about, condition, s.Hits, s.Trials, s.Needed, outcome, s.StockHits, s.Trials)
	}
	fmt.Fprintf(table, "\nThe counts are trials with the right answer. Stock is `go test -count=%d -benchtime=%v` with\nbenchstat's test.\n", stockCount, stockTime)
	if r.Checks[0].Trials < FullTrials {
		fmt.Fprintf(table, "So few trials show only gross faults: --trials %d gives the full check.\n", FullTrials)
	}
	return table.Flush()
}

// Err returns a failed check that names the checks that did not pass, if any.
func (r Result) Err() error {
	var failed []string
	for _, s := range r.Checks {
		if !s.Pass {
			failed = append(failed, s.Name)
		}
	}
	if len(failed) == 0 {
		return nil
	}
	return cli.Failed(fmt.Errorf("calibration failed on %s: distrust results of that kind on this machine", strings.Join(failed, ", ")))
}
