package paired

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/profile"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/run/job"
)

// A Job is a [job.Job] for a comparison on the bench library.
type Job struct {
	benchmark  Benchmark
	comparison record.Comparison
	tables     []*wire.Result // the surveys, in the order of comparison.Tables
	launchTime time.Duration
	unseeded   bool
}

// Record implements [job.Job].
func (j *Job) Record() *record.Comparison { return &j.comparison }

// Cost implements [job.Job].
func (j *Job) Cost(effort float64) job.Cost {
	cost := job.Cost{Build: j.launchTime, Profile: profile.Time(j.Subjects()...)}
	builds := j.benchmark.Options.Builds
	for _, table := range j.tables {
		cost.Build += roundsCost(table, planRounds(table, effort, builds/2, builds))
	}
	return cost
}

// Measure implements [job.Job].
func (j *Job) Measure(ctx context.Context, build int, effort float64) error {
	var tasks []wire.Task
	for i, table := range j.tables {
		plan := planRounds(table, effort, build, j.benchmark.Options.Builds)
		plan.OrderSeed = j.benchmark.Options.OrderSeed + uint64(build)<<32 + uint64(i)
		tasks = append(tasks, wire.Task{Table: table.Table, Inputs: table.Inputs, Rounds: plan})
	}
	a, err := j.benchmark.ask(ctx, build, tasks)
	if err != nil {
		return err
	}
	for i, table := range j.tables {
		result := a.results[table.Table]
		j.unseeded = j.unseeded || result.InputsHash != table.InputsHash
		for k, series := range j.comparison.Tables[i].AllSeries() {
			slices := record.Slices(result.Slices[k])
			if !anyNonZero(slices.Stolen) {
				slices.Stolen = nil
			}
			v := table.Survey.Variants[k%len(table.Survey.Variants)]
			values := map[record.Unit]float64{record.Bytes: v.BytesPerOp, record.Allocs: v.AllocsPerOp}
			series.Builds = append(series.Builds, record.Sample{Slices: slices, Values: values})
		}
	}
	return nil
}

func anyNonZero(values []int64) bool {
	return slices.ContainsFunc(values, func(v int64) bool { return v != 0 })
}

// Warnings returns what came to light while surveying and measuring.
func (j *Job) Warnings() (warnings []record.Warning) {
	if j.unseeded {
		warnings = append(warnings, record.Warning{
			Kind:    record.Unseeded,
			Message: fmt.Sprintf("the inputs of %s differ from process to process, so those timed are not those checked", j.comparison.Name),
			Advice:  "take all randomness from the generator's *rand.Rand, and none from the clock or the order of a map",
		})
	}
	for _, v := range j.comparison.Variants {
		if j.benchmark.Options.CPU == 1 && j.startsGoroutines(v.Name) {
			warnings = append(warnings, record.Warning{
				Kind:    record.OneCore,
				Message: fmt.Sprintf("%s of %s starts goroutines, but had one core to run them on", v.Name, j.comparison.Name),
				Advice:  "give --cpu the number of cores that your program will have",
			})
		}
	}
	return warnings
}

func (j *Job) startsGoroutines(impl string) bool {
	return slices.ContainsFunc(j.tables, func(table *wire.Result) bool {
		return slices.ContainsFunc(table.Survey.Variants, func(v wire.Surveyed) bool { return v.Impl == impl && v.Goroutines >= 1 })
	})
}

// Subjects implements [job.Job].
func (j *Job) Subjects() (subjects []profile.Subject) {
	headline := j.comparison.Headline()
	table := j.tables[headline]
	ask := func(ctx context.Context, task wire.Task) (*wire.Result, error) {
		task.Table, task.Inputs = table.Table, table.Inputs
		a, err := j.benchmark.ask(ctx, 0, []wire.Task{task})
		return a.results[table.Table], err
	}
	for i, v := range table.Survey.Variants {
		subjects = append(subjects, profile.Subject{
			Impl: v.Impl, Workload: table.Table.String(), Package: j.benchmark.Package, Library: ask,
			Cost:   profile.Cost{NS: cmp.Or(j.comparison.Tables[headline].Series[i].NsPerOp(), v.NsPerOp), Bytes: v.BytesPerOp, Allocs: v.AllocsPerOp},
			WallNS: v.CostPerOp, Startup: j.launchTime + table.SetUp,
		})
	}
	return subjects
}
