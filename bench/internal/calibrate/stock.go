package calibrate

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchmath"

	"example.com/hotpath/bench/internal/calibrate/known"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/benchtext"
	"example.com/hotpath/bench/internal/stats"
)

// stockCount is the count that benchstat's manual asks for.
const stockCount = 10

// sizeTimes holds the nanoseconds per operation of each result line, by size (zero
// outside a sweep) and variant.
type sizeTimes map[int]map[string][]float64

// runStock measures a pair by `go test -count=10`, at its default time, and benchstat's test.
func (t *trial) runStock(ctx context.Context, benchmark string) (*finding, error) {
	text, err := t.goTest(ctx, benchmark, fmt.Sprint("-test.count=", stockCount))
	if err != nil {
		return nil, err
	}
	f := judgeAsBenchstat(parseTimes(text))
	f.truth = t.truths[benchmark]
	return &f, nil
}

func judgeAsBenchstat(times sizeTimes) (f finding) {
	leader, ledAt := "", 0
	for _, size := range slices.Sorted(maps.Keys(times)) {
		base := benchmath.NewSample(times[size][known.Base], &benchmath.DefaultThresholds)
		rival := benchmath.NewSample(times[size][known.Rival], &benchmath.DefaultThresholds)
		a, b := benchmath.AssumeNothing.Summary(base, 0.95), benchmath.AssumeNothing.Summary(rival, 0.95)
		f.slowdown = stats.Interval{Value: b.Center / a.Center, Low: b.Lo / a.Hi, High: b.Hi / a.Lo}
		// benchstat's ~ means that it cannot tell, and not that there is no difference.
		f.verdict = stats.Unclear
		if test := benchmath.AssumeNothing.Compare(base, rival); test.P > test.Alpha {
			continue
		}
		winner := known.Base
		if f.verdict = stats.Slower; f.slowdown.Value < 1 {
			f.verdict, winner = stats.Faster, known.Rival
		}
		if leader != "" && leader != winner {
			f.crossovers = append(f.crossovers, stats.Crossover{Before: leader, After: winner, UpTo: ledAt, From: size})
		}
		leader, ledAt = winner, size
	}
	return f
}

func (t *trial) goTest(ctx context.Context, benchmark, flag string) (string, error) {
	cmd, err := t.sides[0].Packages[0].Command(ctx, 0, append(t.flags(known.Ordinary), "-test.bench=^Benchmark"+benchmark+"$", flag)...)
	if err != nil {
		return "", err
	}
	cmd.Env = append(cmd.Env, "GOMAXPROCS=1")
	out, err := cmd.Run(ctx)
	if err != nil {
		return "", fmt.Errorf("%s: %w%s", benchmark, err, out.Excerpt())
	}
	return out.Stdout, nil
}

func parseTimes(text string) sizeTimes {
	times := sizeTimes{}
	for _, result := range benchtext.Parse(text) {
		keys := map[string]string{}
		for element := range strings.SplitSeq(result.Name, "/") {
			key, value, _ := strings.Cut(element, "=")
			keys[key] = value
		}
		size, _ := strconv.Atoi(keys["size"]) // zero if there is none
		if times[size] == nil {
			times[size] = map[string][]float64{}
		}
		times[size][keys["impl"]] = append(times[size][keys["impl"]], result.Values[record.Time])
	}
	return times
}
