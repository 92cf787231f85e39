package calibrate

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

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
	text, err := t.goTest(ctx, 0, benchmark, fmt.Sprint("-test.count=", stockCount))
	if err != nil {
		return nil, err
	}
	f := judgeAsBenchstat(parseTimes(text))
	f.solo = t.solo[benchmark]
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

// runSolo returns a pair's slowdown as plain go test has it, which owes nothing to
// the engine: each variant uninterrupted, in many layouts.
func (t *trial) runSolo(ctx context.Context, benchmark string) (stats.Interval, error) {
	const length = 200 * time.Millisecond // some tens of collections
	table := record.Table{Method: record.Launched, Series: make([]record.Series, 2)}
	for build := range stats.WantedBuilds {
		for i, impl := range []string{known.Base, known.Rival} {
			text, err := t.goTest(ctx, build, benchmark+"$/^impl="+impl, fmt.Sprint("-test.benchtime=", length))
			if err != nil {
				return stats.Interval{}, err
			}
			const ops = 1000 // keeps the fraction of a nanosecond
			for _, ns := range parseTimes(text)[0][impl] {
				table.Series[i].Builds = append(table.Series[i].Builds, record.Sample{Slices: record.Slices{Ops: []int64{ops}, NS: []int64{int64(ns * ops)}}})
			}
		}
	}
	return stats.Speedup(&table, &table.Series[1], &table.Series[0], 1-stats.Confidence), nil
}

func (t *trial) goTest(ctx context.Context, build int, benchmark, flag string) (string, error) {
	cmd, err := t.sides[0].Packages[0].Command(ctx, build, append(t.flags(known.Ordinary), "-test.bench=^Benchmark"+benchmark+"$", flag)...)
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
