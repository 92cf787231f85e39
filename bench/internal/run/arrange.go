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

// A comparison is the tables that the report shows together.
type comparison struct {
	record.Comparison // without its tables
	tables            []*table
}

// A table is the leaves that are timed against each other.
type table struct {
	comparison *comparison
	record.Table
	leaves []*leaf // of its series
	course
}

// record returns the comparison with its samples.
func (c *comparison) record() *record.Comparison {
	saved := c.Comparison
	for _, t := range c.sampled() {
		saved.Tables = append(saved.Tables, t.Table)
	}
	return &saved
}

func (c *comparison) sampled() []*table {
	return slices.DeleteFunc(slices.Clone(c.tables), func(t *table) bool { return t.builds() == 0 })
}

func (t *table) builds() int {
	if len(t.Series) == 0 {
		return 0
	}
	return len(t.Series[0].Builds)
}

func (t *table) name() string { return record.TableName(t.comparison.Name, t.Workload, t.Procs) }

// An arrangement gathers leaves into tables, and those into comparisons.
type arrangement struct {
	*runner
	comparisons []*comparison
}

// arrange decides what is compared with what: with several sides each leaf with
// itself, and with one, leaves whose names differ only in the variant.
func (r *runner) arrange(findings []*finding) ([]*comparison, error) {
	a := &arrangement{runner: r}
	for _, f := range findings {
		if len(r.sides) > 1 {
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

func (a *arrangement) comparison(name string, t *target) *comparison {
	at := slices.IndexFunc(a.comparisons, func(c *comparison) bool { return c.Name == name })
	if at < 0 {
		at, a.comparisons = len(a.comparisons), append(a.comparisons, &comparison{Comparison: record.Comparison{Name: name, Package: t.ImportPath}})
		if _, impls := variantNames(a.Variants); len(a.sides) == 1 {
			for _, impl := range impls { // in the order in which they were listed
				a.comparisons[at].addVariant(record.Variant{Name: impl})
			}
		}
	}
	return a.comparisons[at]
}

func (c *comparison) table(workload string, procs int) *table {
	at := slices.IndexFunc(c.tables, func(t *table) bool { return t.Workload == workload && t.Procs == procs })
	if at < 0 {
		at, c.tables = len(c.tables), append(c.tables, &table{comparison: c, Table: record.Table{Workload: workload, Procs: procs}})
	}
	return c.tables[at]
}

func (c *comparison) addVariant(v record.Variant) {
	if c.variant(v.Name) < 0 {
		c.Variants = append(c.Variants, v)
	}
}

func (c *comparison) variant(name string) int {
	return slices.IndexFunc(c.Variants, func(v record.Variant) bool { return v.Name == name })
}

func (t *table) add(impl string, l *leaf) {
	t.comparison.addVariant(record.Variant{Name: impl})
	t.Series, t.leaves = append(t.Series, record.Series{Impl: impl}), append(t.leaves, l)
}

func (t *table) has(impl string) bool {
	return slices.ContainsFunc(t.Series, func(s record.Series) bool { return s.Impl == impl })
}

// addSides makes a table of every leaf that at least two sides have.
func (a *arrangement) addSides(f *finding) {
	c := a.comparison(f.name(), f.target)
	var names []string
	for side, d := range slices.Backward(f.sides) {
		if d == nil {
			a.leaveOutAt(side, a.unmeasured(c.Name, f.Function, f.procs, record.CauseAbsent, f.Absent[side]))
			continue
		}
		for _, l := range d.leaves {
			if !slices.Contains(names, l.name) {
				names = append(names, l.name)
			}
		}
		for _, lapse := range d.lapses {
			// A process takes some time to start, however quick its benchmark.
			if took := f.tookElsewhere(lapse.name); took > 0 && lapse.waited > glaring*max(took, 50*time.Millisecond) {
				lapse.cause, lapse.what = record.CauseHung, fmt.Sprintf("hangs: it was stopped after over %d times as long as it takes on another side", glaring)
			}
			a.note(c.Name, lapse)
		}
		for _, described := range d.descriptions {
			c.About = cmp.Or(c.About, described.About)
		}
	}
	for _, side := range a.sides {
		c.addVariant(record.Variant{Name: side.Name})
	}
	for _, name := range names {
		a.addAcross(c, f, name)
	}
}

func (a *arrangement) addAcross(c *comparison, f *finding, name string) {
	_, workload, _ := strings.Cut(name, "/")
	t := c.table(workload, a.shownProcs(f.procs))
	for side, d := range f.sides {
		switch {
		case d == nil:
		case d.leaf(name) != nil:
			t.add(a.sides[side].Name, d.leaf(name))
		case slices.ContainsFunc(d.lapses, func(e *lapseError) bool { return e.cause == record.CauseOverBudget }) && d.lapseOf(name) == nil:
			a.leaveOutAt(side, a.unmeasured(c.Name, name, f.procs, record.CauseOverBudget, noTimeLeft))
		case d.lapseOf(name) == nil:
			a.leaveOutAt(side, a.unmeasured(c.Name, name, f.procs, record.CauseAbsent, "it does not exist "+a.sides[side].Where))
		}
	}
	if len(t.leaves) < 2 {
		t.Series, t.leaves = nil, nil
		return
	}
	// A sweep keeps the inputs that it could check in time, which may differ by side.
	inputs := slices.MinFunc(t.leaves, func(a, b *leaf) int { return a.inputs - b.inputs }).inputs
	for _, l := range t.leaves {
		l.inputs = cmp.Or(inputs, l.inputs)
	}
}

func (a *arrangement) leaveOutAt(side int, u record.Unmeasured) {
	u.Side = a.sides[side].Name
	a.leaveOut(u)
}

// addVariants sorts the leaves of a single side by their names.
func (a *arrangement) addVariants(f *finding, d *discovery) {
	procs := a.shownProcs(f.procs)
	place := func(name string) (c *comparison, workload, impl string) {
		title, workload, impl := a.placeListed(name)
		switch {
		case title != "":
			title = f.prefix + title
		case len(d.descriptions) > 0: // the plain name is the library's
			title = f.name() + ".ordinary"
			_, workload, impl = naming.Split(name, a.Key)
		default:
			title = f.name()
			_, workload, impl = naming.Split(name, a.Key)
		}
		return a.comparison(title, f.target), workload, impl
	}
	if len(d.descriptions) > 0 && len(a.Variants) == 0 {
		a.comparison(f.name(), f.target).describe(f.prefix, d.descriptions)
	}
	for _, l := range d.leaves {
		if l.table != nil && len(a.Variants) == 0 {
			a.comparison(f.name(), f.target).addSurveyed(l, procs)
			continue
		}
		c, workload, impl := place(l.name)
		if c.table(workload, procs).has(impl) {
			workload = naming.Short(l.name) // impl=a/x beside x/impl=a
		}
		c.table(workload, procs).add(impl, l)
	}
	for _, lapse := range d.lapses {
		a.note(f.name(), lapse)
		c, workload, impl := place(lapse.name)
		t := c.table(workload, procs)
		t.Declined = append(t.Declined, record.Declined{Impl: impl, Reason: lapse.what})
	}
}

func (c *comparison) describe(prefix string, descriptions []*wire.Description) {
	for _, d := range descriptions {
		if c.About = cmp.Or(c.About, d.About); c.Kernel == "" && d.Kernel != "" {
			c.Kernel = prefix + d.Kernel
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
func (c *comparison) addSurveyed(l *leaf, procs int) {
	id := l.table.Table
	t := c.table(id.String(), procs)
	if len(t.leaves) == 0 {
		if t.Size = id.Size; t.Size > 0 {
			t.Sweep = id.Family()
		}
		for _, d := range l.table.Survey.Declined {
			t.Declined = append(t.Declined, record.Declined(d))
		}
	}
	t.add(l.variant.Impl, l)
	t.Series[len(t.Series)-1].SameAs = l.variant.SameAs
}

// complete drops the tables that came to nothing, and describes the others.
func (c *comparison) complete() {
	c.tables = slices.DeleteFunc(c.tables, func(t *table) bool { return len(t.leaves) == 0 })
	slices.SortStableFunc(c.tables, func(a, b *table) int { return a.Procs - b.Procs })
	byProcs := map[int][]record.Table{}
	for _, t := range c.tables {
		t.describe()
		byProcs[t.Procs] = append(byProcs[t.Procs], t.Table)
	}
	for _, tables := range byProcs {
		naming.MarkSweeps(tables)
	}
	for _, t := range c.tables {
		t.Table, byProcs[t.Procs] = byProcs[t.Procs][0], byProcs[t.Procs][1:]
	}
}

func (t *table) describe() {
	c, first := t.comparison, t.leaves[0]
	if first.table == nil || t.Series[0].Impl != first.variant.Impl {
		// Every table has its variants in one order, so that one baseline leads them all.
		impls := map[*leaf]string{}
		for i, l := range t.leaves {
			impls[l] = t.Series[i].Impl
		}
		slices.SortStableFunc(t.leaves, func(a, b *leaf) int { return c.variant(impls[a]) - c.variant(impls[b]) })
		slices.SortStableFunc(t.Series, func(a, b record.Series) int { return c.variant(a.Impl) - c.variant(b.Impl) })
	}
	for _, l := range t.leaves {
		l.units.Declare(&t.Table, l.metrics)
	}
	if first.table != nil {
		survey := first.table.Survey
		t.About, t.Inputs, t.Bytes, t.Overhead = first.table.About, cmp.Or(first.inputs, first.table.Inputs), survey.Bytes, survey.OverheadNs
		// With nothing but references beside it, the baseline was compared with nothing.
		t.Checked = slices.ContainsFunc(survey.Variants[1:], func(v wire.Surveyed) bool {
			i := c.variant(v.Impl)
			return i >= 0 && !c.Variants[i].Reference
		})
	} else if !slices.ContainsFunc(t.leaves, func(l *leaf) bool { return l.processed != first.processed }) {
		t.Bytes = float64(first.processed)
	}
}
