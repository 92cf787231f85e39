package main

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"example.com/hotpath/bench/internal/reach"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/run"
	"example.com/hotpath/bench/internal/toolchain"
)

// reachLimit is the longest that benchmarks are run to find those that a change cannot affect.
// Under a budget it is at most a third of that.
const reachLimit = time.Minute

// measureChange runs the engine on a base and a head, but for the benchmarks that
// the change between them cannot affect, and says in the record what changed.
func (s *session) measureChange(ctx context.Context, sides []*toolchain.Side, config run.Config, progress io.Writer) (*record.Run, error) {
	diff, err := reach.Compare(sides[0].Root(), sides[1].Root())
	if err != nil {
		return nil, fmt.Errorf("comparing the files of the two sides: %w", err)
	}
	reached := new(reach.Result)
	if !s.all {
		if reached, err = s.findReach(ctx, diff, sides, config, progress); err != nil {
			return nil, err
		}
	}
	config.Unaffected = reached.Unaffected
	measured, err := run.Measure(ctx, sides, config, progress)
	if measured != nil {
		measured.Changed, measured.Modules, measured.Uncovered = diff.Lines, diff.Modules, reached.Uncovered
	}
	return measured, err
}

func (s *session) findReach(ctx context.Context, diff *reach.Diff, sides []*toolchain.Side, config run.Config, progress io.Writer) (*reach.Result, error) {
	selected, err := run.Select(sides, config)
	if err != nil {
		return nil, err
	}
	// One function that was asked for by name most likely runs the change, and watching it takes a second compile.
	named := s.kind == record.KindBase && config.Run != "" && len(selected) == 1 && config.Gate == nil
	var benchmarks []reach.Benchmark
	for _, b := range selected {
		benchmarks = append(benchmarks, reach.Benchmark{Benchmark: b.Benchmark, Watch: b.Whole && !named})
	}
	limit := reachLimit
	if config.Budget > 0 {
		limit = min(limit, config.Budget/3)
	}
	options := reach.Options{CPUs: config.CPUs, TestFlags: config.TestFlags, Timeout: config.Timeout, Scratch: config.Scratch}
	reached, err := reach.Analyze(ctx, diff, benchmarks, limit, options, progress)
	if err != nil && ctx.Err() == nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		fmt.Fprintln(progress, "hotpath: measuring all that may be affected, since the change could not be followed:", cause)
	}
	return reached, ctx.Err()
}
