package stats

import (
	"cmp"
	"math"
	"slices"

	"example.com/hotpath/bench/internal/record"
)

// The runtime allocates a little for itself while a benchmark runs: for a timer,
// a worker of the collector, a pool to refill. go test hides that by rounding
// down. Here the means keep their fractions, and a difference this small is none.
const (
	strayAllocs = 0.5     // in an operation
	strayBytes  = 4 << 10 // in a whole sample
)

// heapStep is how far the peak heap moves with the moment at which the collector runs.
const heapStep = 1 << 20

// glaringHeap is a factor between two peak heaps that needs no interval. Layout does
// not move them, and a heap only doubles between collections at the default GOGC.
const glaringHeap = 3

// figures returns a series' figure in each of its units, beside the baseline's.
// timeVerdict is the row's own.
func (t *Table) figures(s *record.Series, timeVerdict Verdict) []Figure {
	return t.figuresBeside(&t.Record.Series[0], s, timeVerdict)
}

// Between returns the figures of one row beside those of another, the time first.
func (t *Table) Between(before, after string) []Figure {
	_, verdict, _ := t.between(before, after)
	return t.figuresBeside(&t.Record.Series[t.row(before)], &t.Record.Series[t.row(after)], verdict)
}

func (t *Table) figuresBeside(base, s *record.Series, timeVerdict Verdict) []Figure {
	var figures []Figure
	for _, unit := range s.Units() {
		c := newContrast(t.Record, unit, base, s)
		f := Figure{Unit: unit, Value: c.after, Ratio: exactly(1), Verdict: Same}
		f.Better, f.Declared = t.Record.Direction(unit)
		if s != base {
			f.Ratio = c.interval(t.rowAlpha())
			f.Verdict = f.verdict(c)
			if unit != record.Time && (f.Verdict == Better || f.Verdict == Worse) && f.Ratio.Low <= 1 && f.Ratio.High >= 1 {
				f.Ratio = unknown(f.Ratio.Value) // the verdict is from the builds themselves
			}
		}
		if unit == record.Time {
			f.Verdict = timeVerdict
		}
		figures = append(figures, f)
	}
	return figures
}

func (f Figure) verdict(c contrast) Verdict {
	factor := float64(glaring)
	if f.Unit == record.PeakHeap {
		factor = glaringHeap
	}
	rose, fell := f.Ratio.Low > 1 || c.apart(factor), f.Ratio.High < 1 || c.swapped().apart(factor)
	// Memory is counted, not timed: the 101st allocation is a change, however small a share.
	counted := f.Unit == record.Bytes || f.Unit == record.Allocs
	switch {
	case f.Ratio.Verdict() == Same && (!counted || !rose && !fell):
		return Same
	case !rose && !fell:
		return Unclear
	case rose == (f.Better == record.Higher):
		return Better
	default:
		return Worse
	}
}

// A contrast sets two series side by side in one unit.
type contrast struct {
	table         *record.Table
	base, variant []float64 // by build
	paired        bool      // equal indexes were measured together
	resolution    float64   // a smaller difference is none
	zero          float64   // a mean up to this counts as zero
	coarse        bool      // the resolution is that of each figure, so that one build can show two to be the same

	before, after float64 // the figures to show
	times         *ratio  // the estimate, in a unit that a neighbour can disturb
}

func newContrast(t *record.Table, unit record.Unit, base, variant *record.Series) contrast {
	c := contrast{table: t, base: buildValues(t, unit, base), variant: buildValues(t, unit, variant)}
	c.paired = t.Method != record.Unpaired && slices.EqualFunc(base.Builds, variant.Builds, func(a, b record.Sample) bool {
		_, inBase := a.Value(unit)
		_, inVariant := b.Value(unit)
		return inBase == inVariant
	}) && len(c.base) == len(c.variant)
	switch unit {
	case record.Allocs:
		c.resolution, c.zero = strayAllocs, strayAllocs
	case record.Bytes:
		c.resolution = bytesResolution(base, variant)
		c.zero = c.resolution
	case record.PeakHeap:
		c.resolution, c.coarse = heapStep, true
	}
	c.before, c.after = mean(c.base), mean(c.variant)
	if c.paired && len(c.base) == len(base.Builds) && slices.Min(c.base) > 0 && slices.Min(c.variant) > 0 {
		c.correctForNeighbours(unit, base, variant)
	}
	return c
}

// correctForNeighbours gives a unit that follows from a time the figures of an undisturbed core.
func (c *contrast) correctForNeighbours(unit record.Unit, base, variant *record.Series) {
	switch {
	case unit == record.Time || unit == record.CPUTime:
		c.times, c.before = new(compareTimes(c.table, variant, base, c.variant, c.base)), undisturbedMean(base, c.base)
	case unit == record.Throughput && len(base.Values(unit)) == 0:
		c.times, c.before = new(compare(c.table, base, variant)), c.table.Bytes/undisturbedMean(base, buildMeans(base))*1e3
	default:
		return
	}
	c.after = c.before * math.Exp(c.times.log)
}

// buildValues returns a unit's figure in each build that has it.
func buildValues(t *record.Table, unit record.Unit, s *record.Series) []float64 {
	if unit == record.Time {
		return buildMeans(s)
	}
	values := s.Values(unit)
	if unit == record.Throughput && len(values) == 0 && t.Bytes > 0 {
		for _, ns := range buildMeans(s) {
			values = append(values, t.Bytes/ns*1e3)
		}
	}
	if unit == record.Allocs || unit == record.Bytes {
		return withoutStrays(values)
	}
	return values
}

// withoutStrays gives every build the whole number that they all count, if they
// differ from it only by the runtime's own allocations.
func withoutStrays(values []float64) []float64 {
	const least, share = 0.02, 0.002
	if len(values) == 0 {
		return nil
	}
	median := slices.Sorted(slices.Values(values))[len(values)/2]
	whole := math.Round(median)
	if whole < 1 || math.Abs(median-whole) > max(least, share*whole) || slices.ContainsFunc(values, func(x float64) bool { return math.Round(x) != whole }) {
		return values
	}
	return slices.Repeat([]float64{whole}, len(values))
}

// bytesResolution allows for the runtime's bytes, which weigh much in a sample of
// few operations, unless the count of allocations shows that the code's own changed.
func bytesResolution(base, variant *record.Series) float64 {
	const least = strayAllocs // of one byte each
	before, _ := base.Mean(record.Allocs)
	after, _ := variant.Mean(record.Allocs)
	if math.Abs(after-before) >= strayAllocs {
		return least
	}
	return max(least, strayBytes/float64(min(base.Builds[0].TotalOps(), variant.Builds[0].TotalOps())))
}

// comparable reports whether the figures can have a ratio. A benchmark may report
// any number as a metric, or report it on one side only.
func (c contrast) comparable() bool {
	odd := func(x float64) bool { return !(x >= 0) || math.IsInf(x, 0) }
	return len(c.base) > 0 && len(c.variant) > 0 && !slices.ContainsFunc(c.base, odd) && !slices.ContainsFunc(c.variant, odd)
}

// interval returns the variant's mean over the base's, with bounds that miss the
// truth with chance alpha.
func (c contrast) interval(alpha float64) Interval {
	if !c.comparable() {
		if len(c.base) > 0 && slices.Equal(c.base, c.variant) {
			return exactly(1)
		}
		return unknown(1)
	}
	before, after := mean(c.base), mean(c.variant)
	if all := slices.Concat(c.base, c.variant); c.coarse && slices.Max(all)-slices.Min(all) < c.resolution {
		return exactly(1)
	}
	if min(before, after) <= c.zero {
		return c.besideZero(before, after, alpha)
	}
	i := cmp.Or(c.times, new(compareValues(c.table, c.variant, c.base, c.paired))).interval(alpha)
	if i.High-i.Low < 1e-9*i.Value { // every build agrees, but for rounding
		i = exactly(c.after / c.before)
	}
	if c.coarse && math.Abs(after-before) >= c.resolution {
		return i
	}
	for _, x := range []*float64{&i.Value, &i.Low, &i.High} {
		if *x > 0 && math.Abs(*x-1)*before < c.resolution {
			*x = 1
		}
	}
	return i
}

// besideZero is interval where a side's mean counts as zero. The ratio is then
// zero or infinite, and what remains to be shown is that the sides differ.
func (c contrast) besideZero(before, after, alpha float64) Interval {
	gap := math.Abs(after - before)
	if gap == 0 || gap < c.resolution {
		return exactly(1)
	}
	ratio := 0.0
	if after > before {
		ratio = Unbounded
	}
	// Adding the same to both sides keeps their order, and gives them logarithms.
	lift := func(values []float64) []float64 {
		lifted := make([]float64, len(values))
		for i, x := range values {
			lifted[i] = x + gap
		}
		return lifted
	}
	i := compareValues(c.table, lift(c.variant), lift(c.base), c.paired).interval(alpha)
	if i.Low > 1 || i.High < 1 || c.apart(glaring) || c.swapped().apart(glaring) {
		return exactly(ratio)
	}
	return unknown(ratio)
}

// glaring is a factor between two sides that neither layout nor noise explains, so
// that it needs no interval.
const glaring = 10

// apart reports whether the variant is at least factor times the base in every build.
func (c contrast) apart(factor float64) bool {
	if !c.comparable() {
		return false
	}
	highest := slices.Max(c.base)
	for i, after := range c.variant {
		before := highest
		if c.paired {
			before = c.base[i]
		}
		if after < factor*before || after-before <= c.resolution {
			return false
		}
	}
	return true
}

func (c contrast) swapped() contrast {
	c.base, c.variant = c.variant, c.base
	return c
}

func exactly(ratio float64) Interval { return Interval{Value: ratio, Low: ratio, High: ratio} }

func unknown(estimate float64) Interval { return Interval{Value: estimate, High: Unbounded} }
