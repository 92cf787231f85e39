package calibrate

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"example.com/hotpath/bench/internal/calibrate/known"
	"example.com/hotpath/bench/internal/cli"
)

// FullTrials is the number of trials for which the checks' shares are stated.
const FullTrials = 100

// A Result is a calibration's outcome, as `hotpath calibrate --json` prints it.
type Result struct {
	Checks []Score `json:"checks"`
}

// A Tally counts trials, and those in which the engine was right.
type Tally struct {
	Trials int `json:"trials"`
	Hits   int `json:"hits"`
}

// A Score is one check under one condition.
type Score struct {
	Name  string `json:"name"` // such as "twice/loaded"
	About string `json:"about"`
	Tally
	Ways        map[known.Way]Tally `json:"ways"`
	HalfWidth   float64             `json:"half_width"` // the median, as a share of the ratio
	Needed      int                 `json:"needed"`
	Forbidden   int                 `json:"forbidden"` // trials with a finding that may never occur
	Pass        bool                `json:"pass"`
	StockTrials int                 `json:"stock_trials"`
	StockHits   int                 `json:"stock_hits"`
}

func score(outcomes []outcome) (result Result) {
	for _, c := range checks {
		for _, condition := range []string{quiet, loaded} {
			name := c.name + "/" + condition
			if own := slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return o.name != name }); len(own) > 0 {
				result.Checks = append(result.Checks, c.score(own))
			}
		}
	}
	return result
}

func (c check) score(outcomes []outcome) Score {
	s := Score{Name: outcomes[0].name, About: c.about, Ways: map[known.Way]Tally{}}
	var widths []float64
	for _, o := range outcomes {
		right := c.right(o.engine)
		s.Tally, s.Ways[o.way] = s.with(right), s.Ways[o.way].with(right)
		if c.forbidden != nil && c.forbidden(o.engine) {
			s.Forbidden++
		}
		if o.stock != nil {
			stock := Tally{s.StockTrials, s.StockHits}.with(c.right(*o.stock))
			s.StockTrials, s.StockHits = stock.Trials, stock.Hits
		}
		if width := o.engine.halfWidth(); width < math.MaxFloat64 { // JSON has no infinity
			widths = append(widths, width)
		}
	}
	if slices.Sort(widths); len(widths) > 0 {
		s.HalfWidth = widths[len(widths)/2]
	}
	// Even a sound engine misses now and then, so a few trials may hold one miss.
	s.Needed = max(1, s.Trials-int(math.Ceil(c.misses*float64(s.Trials))))
	s.Pass = s.Hits >= s.Needed && s.Forbidden == 0
	return s
}

func (t Tally) with(right bool) Tally {
	if t.Trials++; right {
		t.Hits++
	}
	return t
}

func (t Tally) text() string {
	if t.Trials == 0 {
		return "-"
	}
	return fmt.Sprintf("%d/%d", t.Hits, t.Trials)
}

// Write prints the result as a table.
func (r Result) Write(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "case\tmachine\thotpath\tneeded\t\tlibrary\tordinary\tbase\thalf-width\tstock")
	for i, s := range r.Checks {
		_, condition, _ := strings.Cut(s.Name, "/")
		about, outcome := s.About, "pass"
		if i > 0 && r.Checks[i-1].About == about {
			about = ""
		}
		if !s.Pass {
			outcome = "FAIL"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%s\t", about, condition, s.text(), s.Needed, outcome)
		for _, way := range known.Ways {
			fmt.Fprint(table, s.Ways[way].text(), "\t")
		}
		fmt.Fprintf(table, "%.1f%%\t%s\n", 100*s.HalfWidth, Tally{s.StockTrials, s.StockHits}.text())
	}
	fmt.Fprintf(table, "\nThe counts are trials with the right answer. Stock is `go test -count=%d` with benchstat's\ntest, in as many trials as --stock says.\n", stockCount)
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
