package run

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/naming"
)

// An arrangement gathers benchmarks into tables, and those into comparisons.
type arrangement struct {
	config      *Config
	notes       *notes
	comparisons []*comparison
}

// arrange decides what is compared with what: with several sides each benchmark with
// itself, and with one, benchmarks whose names differ only in the variant.
func arrange(findings []*finding, n *notes) ([]*comparison, error) {
	a := &arrangement{config: n.config, notes: n}
	for _, f := range findings {
		if len(f.sides) > 1 {
			a.addSides(f)
		} else {
			a.addVariants(f, f.sides[0])
		}
	}
	for _, c := range a.comparisons {
		c.complete()
	}
	return a.comparisons, a.checkSelection(findings)
}

func (a *arrangement) comparison(name string, f *finding) *comparison {
	c := find(a.comparisons, func(c *comparison) bool { return c.Name == name })
	if c == nil {
		c = &comparison{Comparison: record.Comparison{Name: name, Package: f.ImportPath}}
		a.comparisons = append(a.comparisons, c)
		if _, impls := variantNames(a.config.Variants); len(f.sides) == 1 {
			for _, impl := range impls { // in the order in which they were listed
				c.addVariant(record.Variant{Name: impl})
			}
		}
	}
	return c
}

// addSides makes a table of every benchmark that at least two sides have.
func (a *arrangement) addSides(f *finding) {
	c := a.comparison(f.name(), f)
	for _, side := range a.notes.sides {
		c.addVariant(record.Variant{Name: side.Name})
	}
	var names []string
	for side, d := range slices.Backward(f.sides) {
		if d.pkg == nil {
			a.notes.run.Unmeasured = append(a.notes.run.Unmeasured, record.Unmeasured{
				Comparison: c.Name, Procs: a.config.listed(f.procs), Side: c.Variants[side].Name, Cause: record.CauseAbsent, Detail: f.Absent[side],
			})
		}
		for _, b := range d.benchmarks {
			if !slices.Contains(names, b.name) {
				names = append(names, b.name)
			}
		}
		for _, e := range d.failures {
			// A process takes some time to start, however quick its benchmark.
			if took := f.tookElsewhere(e.name); took > 0 && e.waited > glaring*max(took, 50*time.Millisecond) {
				e.cause, e.what = record.CauseHung, fmt.Sprintf("hangs: it was stopped after over %d times as long as it takes on another side", glaring)
			}
			a.notes.leaveOut(c.Name, e)
		}
		for _, described := range d.descriptions {
			c.About = cmp.Or(c.About, described.About)
		}
	}
	for _, name := range names {
		a.addAcross(c, f, name)
	}
}

func (a *arrangement) addAcross(c *comparison, f *finding, name string) {
	t := c.table(workloadOf(name), a.config.listed(f.procs))
	for side, d := range f.sides {
		switch b := d.benchmark(name); {
		case b != nil:
			t.add(c.Variants[side].Name, b)
		case d.pkg == nil || d.failureOf(name) != nil:
		case slices.ContainsFunc(d.failures, func(e *failureError) bool { return e.cause == record.CauseOverBudget }):
			a.notes.leaveOut(c.Name, d.failure(name, record.CauseOverBudget, noTimeLeft))
		default:
			a.notes.leaveOut(c.Name, d.failure(name, record.CauseAbsent, "it does not exist "+d.pkg.Side.Where))
		}
	}
	if len(t.contenders) < 2 {
		t.contenders = nil
	}
}

// addVariants sorts the benchmarks of a single side by their names.
func (a *arrangement) addVariants(f *finding, d *discovery) {
	procs := a.config.listed(f.procs)
	place := func(name string) (t *table, impl string) {
		title, workload, impl := a.config.placeListed(name)
		if title == "" {
			title, workload, impl = naming.Split(name, a.config.Key)
			if len(d.descriptions) > 0 { // the plain name is the library's
				title += ".ordinary"
			}
		}
		return a.comparison(f.prefix+title, f).table(workload, procs), impl
	}
	if len(d.descriptions) > 0 && len(a.config.Variants) == 0 {
		a.comparison(f.name(), f).describe(f.prefix, d.descriptions)
	}
	for _, b := range d.benchmarks {
		if b.library != nil && len(a.config.Variants) == 0 {
			a.comparison(f.name(), f).table(b.library.Table.String(), procs).addSurveyed(b)
			continue
		}
		t, impl := place(b.name)
		if slices.ContainsFunc(t.contenders, func(c *contender) bool { return c.series.Impl == impl }) {
			t = t.comparison.table(naming.Short(b.name), procs) // impl=a/x beside x/impl=a
		}
		t.add(impl, b)
	}
	for _, e := range d.failures {
		a.notes.leaveOut(f.name(), e)
		t, impl := place(e.name)
		t.Declined = append(t.Declined, record.Declined{Impl: impl, Reason: e.what})
	}
}

func (c *comparison) describe(prefix string, descriptions []*wire.Description) {
	for _, d := range descriptions {
		c.About = cmp.Or(c.About, d.About)
		if d.Kernel != "" {
			c.Kernel = cmp.Or(c.Kernel, prefix+d.Kernel)
		}
		for _, v := range d.Variants {
			c.addVariant(record.Variant(v))
		}
		for _, p := range d.Pairs {
			if !slices.Contains(c.Pairs, record.Pair(p)) {
				c.Pairs = append(c.Pairs, record.Pair(p))
			}
		}
	}
}

// addSurveyed adds a variant of the library's to the table that the library named.
func (t *table) addSurveyed(b *benchmark) {
	if id := b.library.Table; id.Size > 0 {
		t.Sweep, t.Size = id.Family(), id.Size
	}
	if len(t.contenders) == 0 {
		for _, d := range b.library.Survey.Declined {
			t.Declined = append(t.Declined, record.Declined(d))
		}
	}
	t.add(b.variant.Impl, b).series.SameAs = b.variant.SameAs
}

// complete drops the tables that came to nothing, and describes the others.
func (c *comparison) complete() {
	c.tables = slices.DeleteFunc(c.tables, func(t *table) bool { return len(t.contenders) == 0 })
	slices.SortStableFunc(c.tables, func(a, b *table) int { return a.Procs - b.Procs })
	described := make([]record.Table, len(c.tables))
	for i, t := range c.tables {
		t.describe()
		described[i] = t.Table
	}
	naming.MarkSweeps(described)
	for i, t := range c.tables {
		t.Sweep, t.Size = described[i].Sweep, described[i].Size
	}
}

// describe completes a table that has all its contenders.
func (t *table) describe() {
	c, first := t.comparison, t.contenders[0]
	if first.series.Impl != first.variant.Impl { // or the library has put its own baseline first
		// Every table has its variants in one order, so that one baseline leads them all.
		slices.SortStableFunc(t.contenders, func(a, b *contender) int { return c.variant(a.series.Impl) - c.variant(b.series.Impl) })
	}
	t.Bytes, t.procs = float64(first.batch.Processed), max(1, first.procs)
	for _, other := range t.contenders {
		other.units.Declare(&t.Table, other.metrics)
		if other.batch.Processed != first.batch.Processed {
			t.Bytes = 0
		}
		if other.concurrent && other.procs == 0 {
			t.procs = max(t.procs, other.procsOfSurvey)
		}
		// To do the same work, all take the fewest inputs that any could check in time, and the lowest fixed count.
		for _, each := range t.contenders {
			each.cost.inputs = min(each.cost.inputs, cmp.Or(other.cost.inputs, each.cost.inputs))
			if each.cost.usesN && other.cost.fixedOps > 0 { // its data may be sized by b.N too, at no cost that shows
				each.cost.fixedOps = min(other.cost.fixedOps, cmp.Or(each.cost.fixedOps, other.cost.fixedOps))
			}
		}
	}
	if first.library == nil {
		return
	}
	survey := first.library.Survey
	t.About, t.Inputs, t.Bytes, t.Overhead = first.library.About, int(first.cost.inputs), survey.Bytes, survey.OverheadNs
	if survey.Rechecked < t.Inputs {
		t.Rechecked = survey.Rechecked
	}
	// With nothing but references beside it, the baseline was compared with nothing.
	t.Checked = slices.ContainsFunc(survey.Variants[1:], func(v wire.Surveyed) bool {
		i := c.variant(v.Impl)
		return i >= 0 && !c.Variants[i].Reference
	})
}

// checkSelection complains of names below the top level that turned out to select nothing.
func (a *arrangement) checkSelection(findings []*finding) error {
	var found []string
	for _, f := range findings {
		for _, d := range f.sides {
			for _, b := range d.benchmarks {
				found = append(found, b.name)
			}
		}
	}
	if len(a.notes.run.Unmeasured)+len(a.notes.run.Unaffected) > 0 { // they may be what was meant
		return nil
	}
	for _, variant := range a.config.Variants {
		if !slices.ContainsFunc(found, func(name string) bool { return within(name, fullName(variant)) }) {
			return fmt.Errorf("--variants: %s has no benchmark %s", findings[0].ImportPath, fullName(variant))
		}
	}
	switch {
	case len(found) == 0 && a.config.Shard.Count == 0:
		return fmt.Errorf("--run %q matches no sub-benchmark of %s", a.config.Run, findings[0].name())
	case len(a.config.Variants) > 0 && !slices.ContainsFunc(tablesOf(a.comparisons), func(t *table) bool { return len(t.contenders) > 1 }):
		return fmt.Errorf("--variants: %s have no sub-benchmark in common: list the sub-benchmarks themselves", strings.Join(a.config.Variants, ", "))
	}
	return nil
}
