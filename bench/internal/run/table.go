package run

import (
	"maps"
	"math"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/harness/worker"
	"example.com/hotpath/bench/internal/machine/canary"
	"example.com/hotpath/bench/internal/record"
)

// A comparison is the tables that the report shows together.
type comparison struct {
	record.Comparison // without its tables
	tables            []*table
}

func (c *comparison) name() string { return c.Name }

func (c *comparison) table(workload string, procs int) *table {
	t := find(c.tables, func(t *table) bool { return t.Workload == workload && t.Procs == procs })
	if t == nil {
		t = &table{comparison: c, Table: record.Table{Workload: workload, Procs: procs}}
		c.tables = append(c.tables, t)
	}
	return t
}

func (c *comparison) addVariant(v record.Variant) {
	if c.variant(v.Name) < 0 {
		c.Variants = append(c.Variants, v)
	}
}

func (c *comparison) variant(name string) int {
	return slices.IndexFunc(c.Variants, func(v record.Variant) bool { return v.Name == name })
}

func (c *comparison) sampled() []*table {
	return slices.DeleteFunc(slices.Clone(c.tables), func(t *table) bool { return t.builds() == 0 })
}

// record returns the comparison with its samples.
func (c *comparison) record() *record.Comparison {
	saved := c.Comparison
	for _, t := range c.sampled() {
		saved.Tables = append(saved.Tables, *t.record())
	}
	return &saved
}

func tablesOf(comparisons []*comparison) (all []*table) {
	for _, c := range comparisons {
		all = append(all, c.tables...)
	}
	return all
}

// A table is the benchmarks that are timed against each other, and how far they have come.
type table struct {
	record.Table // without its samples
	comparison   *comparison
	contenders   []*contender // the baseline first
	control      *contender   // the baseline again; nil if there is no rival, or no time for it
	procs        int
	apart        string // if set, why only one of its processes may be alive at a time

	done       bool
	needsQuiet bool          // as of its last checkpoint
	noMemory   bool          // measuring it fails
	length     time.Duration // for which each contender is timed in its next build
	overhead   time.Duration // what a round takes beyond its batches
	checked    time.Duration // the longest batch that its builds were checked against
}

// A contender is a benchmark in a table.
type contender struct {
	*benchmark
	cost     cost
	latest   worker.Batch
	series   record.Series
	readings [][]canary.Reading // of each build
	building []*entry           // the rounds of the build under way

	waiting       waiting
	triedAlone    bool
	needsSiblings bool
	moves         bool // its place among its siblings changes from run to run
	unseeded      bool
}

func (t *table) add(impl string, b *benchmark) *contender {
	t.comparison.addVariant(record.Variant{Name: impl})
	c := &contender{benchmark: b, cost: b.surveyed, latest: b.batch, series: record.Series{Impl: impl}}
	t.contenders = append(t.contenders, c)
	return c
}

func (t *table) name() string { return record.TableName(t.comparison.Name, t.Workload, t.Procs) }

func (t *table) builds() int {
	if len(t.contenders) == 0 {
		return 0
	}
	return len(t.contenders[0].series.Builds)
}

// slowdown returns the last contender's time over the baseline's, roughly.
func (t *table) slowdown() float64 {
	return t.contenders[len(t.contenders)-1].cost.ns / t.contenders[0].cost.ns
}

// controlBuilds is how many builds have a control. They would show a gross fault, and
// the later ones are better spent on the variants.
const controlBuilds = 4

// inNextBuild returns the contenders of the next build.
func (t *table) inNextBuild() []*contender {
	if t.control == nil || t.builds() >= controlBuilds {
		return t.contenders
	}
	return append(slices.Clip(t.contenders), t.control)
}

// restart discards the samples, which were taken under a wrong idea of the benchmarks.
func (t *table) restart() {
	t.checked = 0
	for _, c := range t.contenders {
		c.series.Builds, c.readings, c.building = nil, nil, nil
	}
	if t.control != nil {
		t.addControl()
	}
}

func (t *table) addControl() {
	first := t.contenders[0]
	t.control = &contender{benchmark: first.benchmark, cost: first.cost, series: record.Series{Impl: first.series.Impl}, needsSiblings: first.needsSiblings}
}

// record returns the table with its samples.
func (t *table) record() *record.Table {
	saved := t.Table
	saved.Bias = methodBias
	if t.Procs == 0 && t.procs > 1 {
		saved.RanAt = t.procs
	}
	for _, c := range t.contenders {
		saved.Series = append(saved.Series, *c.record())
	}
	if t.control != nil && len(t.control.readings) > 0 {
		saved.Control = t.control.record()
	}
	return &saved
}

func (c *contender) record() *record.Series {
	for i, readings := range c.readings { // afresh, as what counts as disturbed is learnt on the way
		c.series.Builds[i].Disturbed = math.Round(100*canary.DisturbedShare(readings)) / 100
	}
	if c.cost.allocates() {
		c.series.Cycle = float64(c.cost.cycle)
	}
	return &c.series
}

// endBuild makes one sample of the rounds of a build.
func (c *contender) endBuild() {
	if len(c.building) == 0 {
		return
	}
	sample, readings := record.Sample{Values: map[record.Unit]float64{}}, []canary.Reading{}
	for _, e := range c.building {
		b := e.batch
		if own := e.metrics[record.Time]; own > 0 {
			b.Ops = int64(max(1, min(float64(b.Ops), float64(time.Hour)/own))) // one that ignores b.N has been asked for a billion
			b.Timing = worker.Timing{Wall: time.Duration(min(math.Round(own*float64(b.Ops)), record.MaxCount))}
			e.readings = nil // there is no telling what part of the batch it timed
		}
		sample.Ops, sample.NS, sample.Stolen = append(sample.Ops, b.Ops), append(sample.NS, int64(b.Wall)), append(sample.Stolen, int64(b.Stolen))
		for unit, value := range e.values() {
			sample.Values[unit] += value / float64(len(c.building))
		}
		readings = append(readings, e.readings...)
	}
	// JSON has no place for a metric that is not finite.
	maps.DeleteFunc(sample.Values, func(unit record.Unit, v float64) bool {
		return unit == record.Time || math.IsNaN(v) || math.IsInf(v, 0)
	})
	c.series.Builds, c.readings, c.building = append(c.series.Builds, sample), append(c.readings, readings), nil
}
