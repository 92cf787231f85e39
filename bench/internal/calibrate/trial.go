package calibrate

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"example.com/hotpath/bench/internal/calibrate/known"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/naming"
	"example.com/hotpath/bench/internal/run"
	"example.com/hotpath/bench/internal/stats"
	"example.com/hotpath/bench/internal/toolchain"
	"example.com/hotpath/impl/variant"
)

const knownPackage = "./bench/internal/calibrate/known"

// briefBudget is for each pair that is not everyday code.
const briefBudget = 3 * time.Second

// A trial makes the checks on layouts of its own.
type trial struct {
	Plan
	way       known.Way
	kernel    string
	withStock bool

	tool      *toolchain.Go
	sides     []*toolchain.Side
	steps     int              // of arithmetic, that cost as much as the kernel's operation
	truths    map[string]truth // by benchmark
	unknown   []string         // the benchmarks whose truth could not be found
	stepCosts map[string]truth // by kernel: of firstSteps, against its operation; the trials share it
}

func (t *trial) run(ctx context.Context) (outcomes []outcome, err error) {
	if t.tool, err = toolchain.Open(ctx); err != nil {
		return nil, err
	}
	defer t.tool.Close()
	if err := t.prepare(ctx); err != nil {
		return nil, err
	}
	if outcomes, err = t.try(ctx, quiet); err != nil {
		return nil, err
	}
	stop := startLoad()
	defer stop()
	more, err := t.try(ctx, loaded)
	return append(outcomes, more...), err
}

// prepare makes the sides, and has isolated runs find the truths that only they can.
func (t *trial) prepare(ctx context.Context) error {
	base, err := t.tool.Builtin(ctx, knownPackage)
	if err != nil {
		return err
	}
	if t.sides = []*toolchain.Side{base}; t.way == known.Sides {
		setting, _ := toolchain.ParseSetting("-tags=" + known.RivalTag)
		rival, err := base.Try(ctx, setting)
		if err != nil {
			return err
		}
		t.sides = append(t.sides, rival)
	}
	wanted := benchmarksOf(append(t.selected(quiet), t.selected(loaded)...))
	const firstSteps, brief = 10_000, 250 * time.Millisecond
	t.truths, t.steps = map[string]truth{}, firstSteps
	if slices.Contains(wanted, allocation) {
		if t.truths[allocation], err = t.runIsolated(ctx, allocation, [2]time.Duration{brief, brief}); err != nil {
			return err
		}
		if !t.truths[allocation].isKnown() {
			t.unknown = append(t.unknown, allocation)
		}
	}
	if !slices.Contains(wanted, unlike) && !slices.Contains(wanted, unlikeFaster) {
		return nil
	}
	cost, measured := t.stepCosts[t.kernel]
	if !measured { // plain arithmetic has no cycles to wait for, and so needs no whole second
		if cost, err = t.runIsolated(ctx, unlike, [2]time.Duration{time.Second, brief}); err != nil {
			return err
		}
		if !cost.isKnown() {
			fmt.Fprintf(t.Log, "%s: the core was too seldom undisturbed to find its true cost, so this trial leaves out unlike code\n", t.kernel)
			t.unknown = append(t.unknown, unlike, unlikeFaster)
			return nil
		}
		t.stepCosts[t.kernel] = cost
	}
	// A step always takes the same time, so any count's truth follows from the first's.
	at := func(steps int) truth { return truth{cost.value * float64(steps) / firstSteps, cost.stdErr} }
	t.steps = int(firstSteps / cost.value)
	t.truths[unlike], t.truths[unlikeFaster] = at(t.steps), at(t.steps/4)
	return nil
}

func (t *trial) selected(condition string) []check {
	return slices.DeleteFunc(t.Plan.selected(condition), func(c check) bool { return slices.Contains(t.unknown, c.benchmark) })
}

func benchmarksOf(checks []check) []string {
	names := map[string]bool{}
	for _, c := range checks {
		names[c.benchmark] = true
	}
	return slices.Sorted(maps.Keys(names))
}

func (t *trial) flags(way known.Way) []string {
	return []string{fmt.Sprint("-", known.FlagWay, "=", way), "-" + known.FlagKernel + "=" + t.kernel, fmt.Sprint("-", known.FlagSteps, "=", t.steps)}
}

// try makes the checks of one condition, which the caller has brought about.
func (t *trial) try(ctx context.Context, condition string) (outcomes []outcome, err error) {
	engine, stock := map[string]finding{}, map[string]*finding{}
	for _, everyday := range []bool{false, true} {
		group := slices.DeleteFunc(t.selected(condition), func(c check) bool { return c.everyday != everyday })
		if err := t.measure(ctx, benchmarksOf(group), everyday, engine); err != nil {
			return nil, err
		}
	}
	for _, c := range t.selected(condition) {
		if t.withStock && stock[c.benchmark] == nil {
			if stock[c.benchmark], err = t.runStock(ctx, c.benchmark); err != nil {
				return nil, err
			}
		}
		outcomes = append(outcomes, outcome{name: c.name + "/" + condition, way: t.way, engine: engine[c.benchmark], stock: stock[c.benchmark]})
	}
	return outcomes, nil
}

// measure runs the engine as `hotpath bench` would, on all the benchmarks together.
func (t *trial) measure(ctx context.Context, benchmarks []string, everyday bool, into map[string]finding) error {
	const sweep = "Crossover" // which is between variants, whatever the way
	if i := slices.Index(benchmarks, sweep); i >= 0 && len(benchmarks) > 1 && len(t.sides) > 1 {
		if err := t.measure(ctx, []string{sweep}, everyday, into); err != nil {
			return err
		}
		benchmarks = slices.Delete(benchmarks, i, i+1)
	}
	if len(benchmarks) == 0 {
		return nil
	}
	config, sides := run.Config{
		Run: "^(" + strings.Join(benchmarks, "|") + ")$", Key: naming.DefaultKey, NoProfile: true, TestFlags: t.flags(t.way),
		Started: time.Now(), Timeout: time.Minute, MaxMemory: variant.DefaultMaxMemory,
		OrderSeed: t.tool.Seed, Scratch: t.tool.Scratch,
	}, t.sides
	if !everyday {
		config.Builds, config.Budget = stats.WantedBuilds, briefBudget*time.Duration(len(benchmarks)+1)
	}
	if benchmarks[0] == sweep {
		sides = sides[:1]
	}
	measured, err := run.Measure(ctx, sides, config, io.Discard)
	if err != nil {
		return err
	}
	for _, c := range stats.Analyze(measured).Comparisons {
		f, table := findingOf(c), c.Tables[0]
		f.truth = t.truths[c.Record.Name]
		into[c.Record.Name] = f
		fmt.Fprintf(t.Log, "%s, %s, %s: %.4f (%.4f to %.4f), %s, by %s in %d builds", c.Record.Name, t.way, t.kernel,
			f.slowdown.Value, f.slowdown.Low, f.slowdown.High, f.verdict, table.Record.Method, table.Builds)
		if f.truth.value > 0 {
			fmt.Fprintf(t.Log, "; isolated %.4f ± %.1f%%", f.truth.value, 200*f.truth.stdErr)
		}
		fmt.Fprintln(t.Log)
	}
	return nil
}

func findingOf(c stats.Comparison) finding {
	table := c.Tables[0]
	rival := table.Rows[len(table.Rows)-1]
	f := finding{
		slowdown: rival.Speedup.Inverse(),
		verdict:  rival.Verdict,
		warned:   slices.ContainsFunc(table.Warnings, func(w record.Warning) bool { return w.Kind == record.RareCost }),
	}
	for _, scaling := range c.Scalings {
		f.crossovers = append(f.crossovers, scaling.Crossovers...)
	}
	return f
}
