package paired

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/run/job"
	"example.com/hotpath/bench/internal/toolchain/proc"
)

// A Description is what a benchmark function turns out to hold.
type Description struct {
	UsesLibrary bool
	HasOrdinary bool // it has benchmarks of the usual kind, besides or instead

	benchmark  Benchmark
	comparison record.Comparison
	tables     []wire.TableID
	answer     answer
}

// HasWorkloads reports whether the run's options select any of its workloads.
func (d *Description) HasWorkloads() bool { return len(d.tables) > 0 }

// Describe finds out what a benchmark function holds, without building a workload.
func Describe(ctx context.Context, b Benchmark) (*Description, error) {
	a, err := b.ask(ctx, 0, nil)
	d := &Description{UsesLibrary: len(a.descriptions) > 0, benchmark: b, answer: a}
	if !d.UsesLibrary && job.IsFailure(err) && !errors.Is(err, proc.ErrTimeout) {
		err = nil // an ordinary benchmark, whose failure is told better by what launches it
	}
	if err != nil {
		return nil, err
	}
	d.HasOrdinary = !d.UsesLibrary || strings.Contains(a.output.Stdout, " ns/op")
	d.comparison = record.Comparison{Name: b.comparison(), Package: b.Package.ImportPath}
	for _, described := range a.descriptions {
		if err := d.add(described); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (d *Description) add(described *wire.Description) error {
	c := &d.comparison
	if c.About == "" && c.Kernel == "" {
		c.About, c.Kernel = described.About, described.Kernel
	}
	for _, v := range described.Variants {
		if !slices.ContainsFunc(c.Variants, func(known record.Variant) bool { return known.Name == v.Name }) {
			c.Variants = append(c.Variants, record.Variant(v))
		}
	}
	for _, p := range described.Pairs {
		if !slices.Contains(c.Pairs, record.Pair(p)) {
			c.Pairs = append(c.Pairs, record.Pair(p))
		}
	}
	for _, id := range described.Tables {
		if slices.Contains(d.tables, id) {
			return fmt.Errorf("%s runs two comparisons on %s: give each its own b.Run", c.Name, id)
		}
		d.tables = append(d.tables, id)
	}
	return nil
}

// Survey checks that the variants agree on every workload, and learns what they
// cost. The job is nil if there is nothing to measure, and a warning says why.
func (d *Description) Survey(ctx context.Context) (*Job, []record.Warning, error) {
	if !d.HasWorkloads() {
		return nil, []record.Warning{{
			Kind:    record.Skipped,
			Message: d.comparison.Name + " has no workload for a run like this one",
			Advice:  "its workloads need --full or --input",
		}}, nil
	}
	j := &Job{benchmark: d.benchmark, comparison: d.comparison, launchTime: d.answer.elapsed}
	warnings, err := j.survey(ctx, d.tables)
	if err != nil || len(j.tables) == 0 {
		return nil, warnings, err
	}
	return j, warnings, nil
}

// survey adds tables to the job, except those that every variant declines.
func (j *Job) survey(ctx context.Context, ids []wire.TableID) (warnings []record.Warning, err error) {
	var tasks []wire.Task
	for _, id := range ids {
		tasks = append(tasks, wire.Task{Table: id, Survey: true})
	}
	a, err := j.benchmark.ask(ctx, 0, tasks)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		result := a.results[id]
		if len(result.Survey.Variants) == 0 {
			warnings = append(warnings, j.allDeclined(result))
			continue
		}
		j.tables = append(j.tables, result)
		j.comparison.Tables = append(j.comparison.Tables, j.newTable(result))
	}
	return warnings, nil
}

func (j *Job) allDeclined(result *wire.Result) record.Warning {
	var reasons []string
	for _, d := range result.Survey.Declined {
		reasons = append(reasons, d.Impl+": "+d.Reason)
	}
	return record.Warning{
		Kind:    record.Skipped,
		Message: fmt.Sprintf("every variant declines %s/%s (%s)", j.comparison.Name, result.Table, strings.Join(reasons, "; ")),
		Advice:  "use a smaller workload, or a larger --max-memory",
	}
}

func (j *Job) newTable(result *wire.Result) record.Table {
	survey := result.Survey
	t := record.Table{
		Workload: result.Table.String(),
		About:    result.About,
		Size:     result.Table.Size,
		Method:   record.Paired,
		Inputs:   result.Inputs,
		Bytes:    survey.Bytes,
		Overhead: survey.OverheadNs,
	}
	if t.Size > 0 {
		t.Sweep = result.Table.Family()
	}
	for i, v := range survey.Variants {
		// With nothing but references beside it, the baseline was compared with nothing.
		isReference := func(known record.Variant) bool { return known.Name == v.Impl && known.Reference }
		t.Checked = t.Checked || i > 0 && !slices.ContainsFunc(j.comparison.Variants, isReference)
		t.Series = append(t.Series, record.Series{Impl: v.Impl, SameAs: v.SameAs})
	}
	control := t.Series[0]
	t.Control = &control
	for _, d := range survey.Declined {
		t.Declined = append(t.Declined, record.Declined(d))
	}
	return t
}
