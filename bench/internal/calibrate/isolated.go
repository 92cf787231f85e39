package calibrate

import (
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"gonum.org/v1/gonum/stat"

	"example.com/hotpath/bench/internal/calibrate/known"
	"example.com/hotpath/bench/internal/machine/canary"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/benchtext"
	"example.com/hotpath/bench/internal/toolchain/proc"
)

// A truth is a pair's slowdown in isolated runs.
type truth struct{ value, stdErr float64 } // the error as a share

// isKnown reports whether enough ran undisturbed to judge the engine by. Its error is NaN if nothing did.
func (t truth) isKnown() bool { return t.stdErr <= 0.025 }

// runIsolated returns a pair's slowdown on an undisturbed core. It owes nothing to the engine: each
// variant runs for its length without a break, in stock test binaries of many layouts, until the figure is good to 3%.
func (t *trial) runIsolated(ctx context.Context, benchmark string, lengths [2]time.Duration) (found truth, err error) {
	const fewest, most, wantedErr = 8, 32, 0.015
	var runs [2][]levels
	for layout := 1; layout <= most && (layout <= fewest || !(found.stdErr <= wantedErr)); layout++ {
		binary := filepath.Join(t.tool.Scratch, "stock.test.exe")
		if out, err := t.sides[0].Go(ctx, "test", "-c", "-vet=off", "-buildvcs=false", "-mod=readonly", "-o", binary, fmt.Sprint("-ldflags=-s -randlayout=", layout), knownPackage); err != nil {
			return found, fmt.Errorf("building a stock test binary: %w%s", err, out.Excerpt())
		}
		for i, impl := range []string{known.Base, known.Rival} {
			args := append(t.flags(known.Isolated), "-test.run=^$", "-test.bench=^Benchmark"+benchmark+"$/^impl="+impl+"$", fmt.Sprint("-test.benchtime=", lengths[i]))
			out, err := proc.Command{Path: binary, Args: args, Env: []string{"GOMAXPROCS=1"}}.Run(ctx)
			if err != nil {
				return found, fmt.Errorf("%s: %w%s", benchmark, err, out.Excerpt())
			}
			runs[i] = append(runs[i], parseLevels(out.Stdout))
		}
		found = undisturbedRatio(runs[1], runs[0])
	}
	return found, nil
}

// levels holds one run's operations, and their nanoseconds, by the canary's level.
type levels map[int]struct{ ops, ns float64 }

func parseLevels(text string) levels {
	found := levels{}
	for _, result := range benchtext.Parse(text) {
		for unit, ops := range result.Values {
			if suffix, ok := strings.CutPrefix(string(unit), known.OpsAt); ok {
				level, _ := strconv.Atoi(suffix) // the benchmark printed a number
				found[level] = struct{ ops, ns float64 }{ops, result.Values[record.Unit(known.TimeAt+suffix)]}
			}
		}
	}
	return found
}

// undisturbedRatio returns the time of a over that of b, from what ran between undisturbed readings.
func undisturbedRatio(a, b []levels) truth {
	lowest := math.MaxInt
	for _, run := range slices.Concat(a, b) {
		for level := range run {
			lowest = min(lowest, level)
		}
	}
	highest := lowest + int(math.Log(canary.Threshold)/math.Log(known.LevelStep))
	if canary.Reading(math.Pow(known.LevelStep, float64(lowest))).Disturbed() { // the core has been quicker than in any of these runs
		highest = -1
	}
	mean := func(runs []levels, without int) float64 {
		var ops, ns float64
		for i, run := range runs {
			for level, at := range run {
				if level <= highest && i != without {
					ops, ns = ops+at.ops, ns+at.ns
				}
			}
		}
		return ns / ops
	}
	jackknife := make([]float64, len(a))
	for i := range a {
		jackknife[i] = math.Log(mean(a, i) / mean(b, i))
	}
	n := float64(len(a))
	return truth{value: mean(a, -1) / mean(b, -1), stdErr: stat.StdDev(jackknife, nil) * (n - 1) / math.Sqrt(n)}
}
