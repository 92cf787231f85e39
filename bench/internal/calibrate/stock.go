package calibrate

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchmath"
	"golang.org/x/perf/benchunit"

	"example.com/hotpath/bench/internal/calibrate/known"
	"example.com/hotpath/bench/internal/stats"
	"example.com/hotpath/bench/internal/toolchain/probe"
)

// The stock method gets about as much time on each variant as the engine does.
const (
	stockCount = 10
	stockTime  = 5 * time.Millisecond
)

// steadyTime lasts through a hundred collections or so.
const steadyTime = 200 * time.Millisecond

// sizeTimes holds the seconds per operation of each result line, by size (zero
// outside a sweep) and variant.
type sizeTimes map[int]map[string][]float64

// stock measures a case by `go test -count=10` and benchstat's test.
func (b *bench) stock(ctx context.Context, benchmark string) (finding, error) {
	times, err := b.goTest(ctx, 0, benchmark, stockCount, stockTime)
	if err != nil {
		return finding{}, err
	}
	return judgeAsBenchstat(times), nil
}

func judgeAsBenchstat(times sizeTimes) (f finding) {
	leader, ledAt := "", 0
	for _, size := range slices.Sorted(maps.Keys(times)) {
		base := benchmath.NewSample(times[size][known.Base], &benchmath.DefaultThresholds)
		rival := benchmath.NewSample(times[size][known.Rival], &benchmath.DefaultThresholds)
		median := func(s *benchmath.Sample) float64 { return benchmath.AssumeNothing.Summary(s, 0.95).Center }
		f.slowdown, f.verdict = median(rival)/median(base), stats.Same
		if test := benchmath.AssumeNothing.Compare(base, rival); test.P > test.Alpha {
			continue
		}
		winner := known.Base
		if f.verdict = stats.Slower; f.slowdown < 1 {
			f.verdict, winner = stats.Faster, known.Rival
		}
		if leader != "" && leader != winner {
			f.crossovers = append(f.crossovers, stats.Crossover{Before: leader, After: winner, UpTo: ledAt, From: size})
		}
		leader, ledAt = winner, size
	}
	return f
}

// steady returns the slowdown of the allocation case in one uninterrupted run of
// each variant. As the referee it gets the probe, so that other programs do not
// count against it.
func (b *bench) steady(ctx context.Context, build int) (float64, error) {
	times, err := b.goTest(ctx, build, allocationBenchmark, 1, steadyTime, probe.Env)
	if err != nil {
		return 0, err
	}
	return times[0][known.Rival][0] / times[0][known.Base][0], nil
}

func (b *bench) goTest(ctx context.Context, build int, benchmark string, count int, length time.Duration, env ...string) (sizeTimes, error) {
	cmd, err := b.pkg.Command(ctx, build, "-test.bench=^"+benchmark+"$", fmt.Sprint("-test.count=", count), fmt.Sprint("-test.benchtime=", length))
	if err != nil {
		return nil, err
	}
	cmd.Env, cmd.Timeout = slices.Concat(cmd.Env, b.options.Env(), env), b.options.Timeout
	out, err := cmd.Run(ctx)
	if err != nil {
		return nil, fmt.Errorf("%s: %w%s", benchmark, err, out.Excerpt())
	}
	times := parseTimes(out.Stdout)
	complete := len(times) > 0
	for _, variants := range times {
		complete = complete && len(variants[known.Base]) == count && len(variants[known.Rival]) == count
	}
	if !complete {
		return nil, fmt.Errorf("%s left out some results%s", benchmark, out.Excerpt())
	}
	return times, nil
}

// stolenUnit is the probe's unit as benchfmt rewrites it, in seconds.
var _, stolenUnit = benchunit.Tidy(1, probe.UnitStolen)

func parseTimes(text string) sizeTimes {
	times := sizeTimes{}
	for reader := benchfmt.NewReader(strings.NewReader(text), "go test"); reader.Scan(); {
		result, ok := reader.Result().(*benchfmt.Result)
		if !ok {
			continue
		}
		keys := map[string]string{}
		for element := range strings.SplitSeq(result.Name.String(), "/") {
			key, value, _ := strings.Cut(element, "=")
			keys[key] = value
		}
		size, _ := strconv.Atoi(keys["size"]) // zero if there is none
		if times[size] == nil {
			times[size] = map[string][]float64{}
		}
		if seconds, ok := result.Value("sec/op"); ok {
			if stolen, ok := result.Value(stolenUnit); ok {
				seconds -= stolen / float64(result.Iters)
			}
			times[size][keys["impl"]] = append(times[size][keys["impl"]], seconds)
		}
	}
	return times
}
