package launch

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/naming"
	"example.com/hotpath/bench/internal/run/job"
	"example.com/hotpath/bench/internal/toolchain"
)

// A plan gathers leaves into tables, on the way to a job.
type plan struct {
	name      string
	binary    *binary
	options   job.Options
	impls     []string // in the order first seen, so the baseline leads
	tables    []*table
	revisions bool // the variants are base and head, and a table needs both
	warnings  []record.Warning
}

func newPlan(name string, pkg *toolchain.Package, o job.Options, env []string) *plan {
	return &plan{name: name, options: o, binary: &binary{pkg: pkg, env: slices.Concat(o.Env(), env), timeout: o.Timeout}}
}

func (p *plan) table(workload string) *table {
	at := slices.IndexFunc(p.tables, func(t *table) bool { return t.workload == workload })
	if at < 0 {
		at, p.tables = len(p.tables), append(p.tables, &table{workload: workload})
	}
	return p.tables[at]
}

func (p *plan) add(workload, impl string, l *leaf) {
	if !slices.Contains(p.impls, impl) {
		p.impls = append(p.impls, impl)
	}
	t := p.table(workload)
	if slices.ContainsFunc(t.entries, func(e *entry) bool { return e.impl == impl }) {
		t = p.table(naming.Short(l.name)) // impl=a/x beside x/impl=a
	}
	t.entries = append(t.entries, &entry{impl: impl, leaf: l})
}

func (p *plan) decline(workload, impl string, s skip) {
	t := p.table(workload)
	t.declined = append(t.declined, record.Declined{Impl: impl, Reason: s.reason})
	p.leaveOut(s)
}

func (p *plan) leaveOut(skips ...skip) {
	for _, s := range skips {
		p.warn(record.Skipped, fmt.Sprintf("%s was not measured: %s.", s.name, s.reason), "`go test -v -bench` shows what it does on this machine.")
	}
}

func (p *plan) warn(kind record.WarningKind, message, advice string) {
	p.warnings = append(p.warnings, record.Warning{Kind: kind, Message: message, Advice: advice})
}

// finish calibrates the leaves, and makes a job of those that can be timed.
func (p *plan) finish(ctx context.Context) (job.Job, []record.Warning, error) {
	for _, t := range p.tables {
		if err := p.calibrate(ctx, t); err != nil {
			return nil, nil, err
		}
		slices.SortStableFunc(t.entries, func(a, b *entry) int { return slices.Index(p.impls, a.impl) - slices.Index(p.impls, b.impl) })
	}
	p.tables = slices.DeleteFunc(p.tables, func(t *table) bool { return len(t.entries) == 0 || p.revisions && len(t.declined) > 0 })
	if len(p.tables) == 0 {
		return nil, p.warnings, nil
	}
	p.noteLimits()
	return newJob(p), p.warnings, nil
}

func (p *plan) calibrate(ctx context.Context, t *table) error {
	var kept []*entry
	for _, e := range t.entries {
		var reason string
		err := e.leaf.calibrate(func(r request) (result, time.Duration, error) { return e.leaf.run(ctx, r) })
		switch {
		case errors.Is(err, errNoResult):
			reason = "launched alone, it " + errNoResult.Error()
		case p.revisions && e.impl == record.Base && p.excuseBase(err):
			t.declined = append(t.declined, record.Declined{Impl: e.impl, Reason: "it fails"})
			continue
		case err != nil:
			return err
		default:
			reason = e.leaf.untimeable()
		}
		if reason == "" {
			kept = append(kept, e)
		} else {
			p.decline(t.workload, e.impl, skip{e.leaf.name + e.leaf.binary.where, reason})
		}
	}
	t.entries = kept
	t.shareCount()
	return nil
}

// noteLimits warns where the figures are not what a reader would assume.
func (p *plan) noteLimits() {
	anySample := func(is func(result) bool) bool {
		return slices.ContainsFunc(p.tables, func(t *table) bool {
			return slices.ContainsFunc(t.entries, func(e *entry) bool { return is(e.leaf.sample) })
		})
	}
	if anySample(result.suppressed) {
		p.warn(record.Incomplete, p.name+" withholds its ns/op, so its times are those of the timer.", "Judge it by its own metrics.")
	}
	if anySample(func(r result) bool { return !r.probed() && r.bytesPerOp() > 0 }) {
		p.warn(record.Incomplete, p.name+" has its bytes and allocations per operation rounded down.",
			"Exact counts need a build overlay: use a Go installed outside the module cache, and no -overlay in GOFLAGS.")
	}
}
