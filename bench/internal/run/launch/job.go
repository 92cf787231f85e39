package launch

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/profile"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/naming"
	"example.com/hotpath/bench/internal/run/job"
)

// A launchJob is a job.Job. Its tables and rotas match those of its record.
type launchJob struct {
	record    record.Comparison
	tables    []*table
	rotas     []*rota
	revisions bool
}

func newJob(p *plan) *launchJob {
	j := &launchJob{tables: p.tables, revisions: p.revisions, record: record.Comparison{Name: p.name, Package: p.binary.pkg.ImportPath}}
	random := rand.New(rand.NewPCG(p.options.OrderSeed, 0))
	for _, t := range p.tables {
		rec := record.Table{Workload: t.workload, Method: record.Launched, Declined: t.declined, Bytes: t.processed()}
		for _, e := range t.entries {
			rec.Series = append(rec.Series, record.Series{Impl: e.impl})
		}
		if baseline := *t.entries[0]; len(t.entries) > 1 {
			rec.Control = &record.Series{Impl: baseline.impl}
			t.entries = append(t.entries, &baseline)
		}
		j.record.Tables = append(j.record.Tables, rec)
		j.rotas = append(j.rotas, newRota(random, len(t.entries)))
	}
	for _, impl := range p.impls {
		j.record.Variants = append(j.record.Variants, record.Variant{Name: impl})
	}
	naming.MarkSweeps(j.record.Tables)
	return j
}

// processed returns the bytes per operation if all variants agree on them.
func (t *table) processed() float64 {
	bytes := t.entries[0].leaf.sample.processed()
	if slices.ContainsFunc(t.entries, func(e *entry) bool { return e.leaf.sample.processed() != bytes }) {
		return 0
	}
	return bytes
}

func (j *launchJob) Record() *record.Comparison { return &j.record }

func (j *launchJob) Cost(effort float64) (cost job.Cost) {
	for i, t := range j.tables {
		cost.Build += time.Duration(t.rounds(effort)) * t.roundCost()
		if j.revisions || i == j.record.Headline() { // any that may be profiled
			cost.Profile = max(cost.Profile, profile.Time(j.subjects(i)...))
		}
	}
	return cost
}

func (j *launchJob) Measure(ctx context.Context, build int, effort float64) error {
	for i, t := range j.tables {
		if err := t.measure(ctx, j.record.Tables[i].AllSeries(), build, effort, j.rotas[i]); err != nil {
			return err
		}
	}
	return nil
}
