package explain

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/record/figure"
	"example.com/hotpath/bench/internal/stats"
)

const (
	mentionedShare = 0.1  // the least share of a whole that is worth a mention
	dominantShare  = 0.25 // the least at which one line is singled out
)

// Explain returns a few sentences of plain text on where the time of the
// baseline and of its fastest rival goes, and on what sets them apart. The table
// is the one for c.Workload: profiles explain its verdicts, and never give one.
func (c *Comparison) Explain(table *stats.Table) []string {
	if c.Baseline == nil {
		return []string{"The baseline was not profiled, so the profiles explain no difference."}
	}
	var rival *stats.Row
	for i, row := range table.Rows {
		if i > 0 && !row.Reference && c.Variant(row.Impl) != nil && (rival == nil || row.Speedup.Value > rival.Speedup.Value) {
			rival = &table.Rows[i]
		}
	}
	if rival == nil {
		return c.Baseline.Describe()
	}
	return Contrast(c.Baseline, c.Variant(rival.Impl), rival)
}

// Contrast describes two variants, and what sets them apart. The row is v measured against base.
func Contrast(base, v *Variant, row *stats.Row) []string {
	sentences := append(base.Describe(), v.Describe()...)
	if min(base.Samples, v.Samples) < MinSamples {
		return sentences
	}
	return append(sentences, difference(base, v, row))
}

// Describe returns a sentence on where the variant's time goes, one on its
// allocations if the profile shows those that were measured, and one on a leak.
func (v *Variant) Describe() []string {
	sentences := []string{v.describeTime()}
	if lines := v.AllocatingLines(1); len(lines) > 0 && v.Total.Bytes >= 1 && !v.untimedAllocs {
		sentences = append(sentences, fmt.Sprintf("It allocates %s per operation, %s of that at %s.",
			figure.Bytes(v.Total.Bytes), formatShare(lines[0].Self.Bytes, v.Total.Bytes), lines[0].Place()))
	}
	if leak := v.DescribeLeak(); leak != "" {
		sentences = append(sentences, leak)
	}
	return sentences
}

// DescribeLeak returns a sentence on the memory that stays live, or nothing.
func (v *Variant) DescribeLeak() string {
	lines := v.topLines(1, retainedColumn.of)
	if len(lines) == 0 {
		return ""
	}
	return fmt.Sprintf("Each operation leaves %s more in use, %s of that allocated at %s.",
		figure.Bytes(v.Total.Retained), formatShare(lines[0].Self.Retained, v.Total.Retained), lines[0].Place())
}

// near reports whether two values have one sign, and lie within a factor of each other.
func near(a, b, factor float64) bool { return a/b > 1/factor && a/b < factor }

func (v *Variant) describeTime() string {
	if v.Samples < MinSamples {
		return fmt.Sprintf("The profile of %s has too few samples to say where its time goes (%d; it takes %d).", v.Impl, v.Samples, MinSamples)
	}
	var order []stack.Activity
	for a := range stack.Activities {
		if v.Breakdown[a] >= mentionedShare*v.Total.NS {
			order = append(order, a)
		}
	}
	slices.SortStableFunc(order, func(a, b stack.Activity) int { return cmp.Compare(v.Breakdown[b], v.Breakdown[a]) })
	parts := make([]string, len(order))
	for i, a := range order {
		parts[i] = formatShare(v.Breakdown[a], v.Total.NS) + " in " + phrase(a.String())
	}
	sentence := fmt.Sprintf("%s spends about %s", v.Impl, strings.Replace(list(parts), " in ", " of its time in ", 1))
	if lines := v.HotLines(1); len(lines) > 0 && lines[0].Self.NS >= dominantShare*v.Total.NS {
		sentence += fmt.Sprintf("; %s alone takes %s", lines[0].Place(), formatShare(lines[0].Self.NS, v.Total.NS))
	}
	return sentence + "."
}

// reproduces reports whether the gap between two profiles is near the measured one.
func reproduces(base, v *Variant, speedup stats.Interval) bool {
	const tolerance = 2
	return near(v.Total.NS/base.Total.NS-1, 1/speedup.Value-1, tolerance)
}

// difference says which activities account for a row's verdict.
func difference(base, v *Variant, row *stats.Row) string {
	if row.Verdict == stats.Same {
		return fmt.Sprintf("%s and %s take the same time, so there is no difference to explain.", v.Impl, base.Impl)
	}
	if row.Verdict == stats.Unclear {
		return fmt.Sprintf("The verdict on %s against %s is unclear, so no cause is named.", v.Impl, base.Impl)
	}
	d := v.Against(base)
	gap := d.Total.Delta().NS
	if !reproduces(base, v, row.Speedup) {
		return fmt.Sprintf("The profiles do not reproduce the measured difference between %s and %s, so they cannot explain it.", v.Impl, base.Impl)
	}
	var causes, offsets []string
	for _, change := range d.Activities {
		ns := change.Delta().NS
		if !change.Clear || math.Abs(ns) < mentionedShare*math.Abs(gap) {
			continue
		}
		if part := figure.Duration(math.Abs(ns)) + " in " + phrase(change.Name); ns*gap > 0 {
			causes = append(causes, part)
		} else {
			offsets = append(offsets, part)
		}
	}
	if len(causes) == 0 {
		return fmt.Sprintf("The samples are too few to say what makes %s %s than %s.", v.Impl, row.Verdict, base.Impl)
	}
	verb, opposite := "saves", "loses"
	if gap > 0 {
		verb, opposite = opposite, verb
	}
	sentence := fmt.Sprintf("Against %s, %s %s about %s per operation: %s", base.Impl, v.Impl, verb, figure.Duration(math.Abs(gap)), list(causes))
	if len(offsets) > 0 {
		sentence += fmt.Sprintf(", though it %s %s", opposite, list(offsets))
	}
	return sentence + "."
}

func formatShare(part, whole float64) string {
	return fmt.Sprintf("%.0f%%", 100*stack.Share(part, whole))
}

// phrase words an activity's name for the middle of a sentence.
func phrase(activity string) string {
	switch activity {
	case stack.OwnCode.String():
		return "its own code"
	case stack.Other.String():
		return "the harness and the rest of the runtime"
	}
	return activity
}

func list(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}
