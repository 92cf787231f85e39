package calibrate

import (
	"context"
	"fmt"
	"slices"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/run/paired"
	"example.com/hotpath/bench/internal/stats"
)

// engine measures every check as `hotpath bench` would.
func (b *bench) engine(ctx context.Context) ([]finding, error) {
	jobs := make([]*paired.Job, len(checks))
	for i, c := range checks {
		description, err := paired.Describe(ctx, paired.Benchmark{Name: c.benchmark, Package: b.pkg, Options: b.options, Scratch: b.tool.Scratch})
		if err != nil {
			return nil, err
		}
		if jobs[i], _, err = description.Survey(ctx); err != nil {
			return nil, err
		}
		if jobs[i] == nil {
			return nil, fmt.Errorf("%s has nothing to measure", c.benchmark)
		}
	}
	for build := range b.options.Builds {
		for i, j := range jobs {
			if err := j.Measure(ctx, build, checks[i].effort); err != nil {
				return nil, err
			}
		}
	}
	found := make([]finding, len(jobs))
	for i, j := range jobs {
		found[i] = findingOf(stats.AnalyzeComparison(j.Record()))
	}
	return found, nil
}

func findingOf(c stats.Comparison) finding {
	table := c.Tables[0]
	rival := table.Rows[1]
	f := finding{
		slowdown: 1 / rival.Speedup.Value,
		verdict:  rival.Verdict,
		warned:   slices.ContainsFunc(table.Warnings, func(w record.Warning) bool { return w.Kind == record.RareCost }),
	}
	for _, scaling := range c.Scalings {
		f.crossovers = append(f.crossovers, scaling.Crossovers...)
	}
	return f
}
