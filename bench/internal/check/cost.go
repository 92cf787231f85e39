package check

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/gonum/stat"

	"example.com/hotpath/bench/internal/cli/progress"
	"example.com/hotpath/bench/internal/problems"
	"example.com/hotpath/internal/scan"
)

const (
	startUpRuns   = 10
	referenceTime = 5 * time.Second // the longest wait for one of our own solvers
)

// A cost is that of one run.
type cost struct {
	cpu    time.Duration
	memory uint64
}

// reportPass prints the program's time and memory, beside those of our solvers.
func (c Check) reportPass(ctx context.Context, runs []cost) error {
	trivial := c.Judge.Trivial()
	idle := c.startUp(ctx, trivial)
	slowest := slices.Index(runs, slices.MaxFunc(runs, func(a, b cost) int { return cmp.Compare(a.cpu, b.cpu) }))
	t := split(runs, idle)

	var table strings.Builder
	row := func(name, perCase, memory string) {
		fmt.Fprintln(&table, strings.TrimRight(fmt.Sprintf("%-15s%-16s%s", name, perCase, memory), " "))
	}
	row("", "time per case", "memory")
	row("your program", seconds(t.total), c.peak(ctx, runs, c.Cases[slowest]))
	if len(idle) > 0 {
		row("  start-up", seconds(t.startUp), c.peak(ctx, idle, trivial))
		row("  solving", t.solving(), "")
	}
	var ratios []string
	for _, solver := range []string{"tuned", "baseline"} { // the baseline may never end, so it is last
		perCase, allocated, err := c.reference(ctx, solver, c.Cases[slowest])
		if err != nil {
			row(solver, "not timed: "+err.Error(), "")
			continue
		}
		row(solver, seconds(perCase), humanize.IBytes(allocated)+" allocated")
		ratios = append(ratios, fmt.Sprintf("%s× as long as %s", humanize.Commaf(significant((t.total-t.startUp)/perCase)), solver))
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}

	fmt.Fprintf(c.Stdout, "Passed %s of %s, from %s.\n\n%s", scan.Plural(len(runs), "case"), c.Judge, c.Source, &table)
	fmt.Fprint(c.Stdout, "\nYour times are CPU time, and start-up is a run on a trivial case.\n"+
		"tuned and baseline are hotpath's solvers, timed warm, without start-up or reading.\n")
	if longest := runs[slowest].cpu.Seconds(); longest > 2*t.startUp+0.05 { // less could be chance
		fmt.Fprintf(c.Stdout, "Case %d took longest: %s.\n", slowest+1, seconds(longest))
	}
	switch {
	case len(idle) == 0:
		fmt.Fprintln(c.Stdout, "No ratio is given: the program did not finish the trivial case, so its start-up is unknown.")
	case !t.comparable():
		fmt.Fprintln(c.Stdout, "No ratio is given: start-up would swamp it.")
	case len(ratios) > 0:
		fmt.Fprintf(c.Stdout, "Without its start-up, your program takes about %s.\n", english.WordSeries(ratios, "and"))
	}
	return nil
}

// startUp runs a trivial case several times. It is not the user's, so its answer is not judged.
func (c Check) startUp(ctx context.Context, trivial problems.Case) (runs []cost) {
	phase := progress.Start(c.Stderr, "Measuring start-up", startUpRuns)
	defer phase.End()
	for t, err := range c.trials(ctx, slices.Values(slices.Repeat([]problems.Case{trivial}, startUpRuns))) {
		if err != nil || t.Fault != "" && t.Fault != WrongAnswer {
			return nil
		}
		runs = append(runs, cost{t.CPU, t.Memory})
		phase.Step("a trivial case", 1)
	}
	return runs
}

// peak describes the most memory of some runs. If none is known, it measures one case.
func (c Check) peak(ctx context.Context, runs []cost, heaviest problems.Case) string {
	most := slices.MaxFunc(runs, func(a, b cost) int { return cmp.Compare(a.memory, b.memory) }).memory
	if command, ok := c.Program.(Command); ok && most == 0 {
		most = command.smallPeakMemory(ctx, heaviest.Input())
	}
	if most == 0 {
		return "unknown"
	}
	return humanize.IBytes(most) + " at peak"
}

// A timing is the mean time of a run and of its start-up, in seconds.
type timing struct {
	total, startUp float64
	noise          float64 // how far off their difference may be
}

func split(runs, idle []cost) timing {
	times := func(runs []cost) (all []float64) {
		for _, r := range runs {
			all = append(all, r.cpu.Seconds())
		}
		return all
	}
	t := timing{total: stat.Mean(times(runs), nil)}
	if len(idle) > 1 {
		// Every run's start-up varies as the idle ones do. They came later, when the
		// machine may have been faster or slower, which is allowed a fifth.
		mean, deviation := stat.MeanStdDev(times(idle), nil)
		t.startUp, t.noise = mean, max(mean/5, 3*deviation*math.Sqrt(1/float64(len(runs))+1/float64(len(idle))))
	}
	return t
}

func (t timing) solving() string {
	net := t.total - t.startUp
	if net > t.noise {
		return seconds(net)
	}
	return "under " + seconds(max(0, net)+t.noise)
}

// comparable reports whether solving outweighs both start-up and its noise.
func (t timing) comparable() bool { return t.total-t.startUp > max(t.startUp, 2*t.noise) }

// reference returns a solver's seconds per case, and what it allocates for one of them.
func (c Check) reference(ctx context.Context, solver string, heaviest problems.Case) (perCase float64, allocated uint64, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, referenceTime, fmt.Errorf("it needs over %v", referenceTime))
	defer cancel()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if _, err := c.Judge.Time(ctx, solver, []problems.Case{heaviest}, 0); err != nil {
		return 0, 0, err
	}
	runtime.ReadMemStats(&after)
	best, err := c.Judge.Time(ctx, solver, c.Cases, 200*time.Millisecond)
	return best.Seconds() / float64(len(c.Cases)), after.TotalAlloc - before.TotalAlloc, err
}

// significant rounds to two digits, which is all that these timings support.
func significant(x float64) float64 {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.2g", x), 64) // it was just formatted
	return rounded
}

func seconds(s float64) string { return humanize.SI(significant(s), "s") }
