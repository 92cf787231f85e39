package explain

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
	"example.com/hotpath/bench/internal/record/figure"
	"example.com/hotpath/bench/internal/stats"
)

// A cause is a part of the work on which the slower of two variants spends more.
type cause struct {
	where      string // "on map operations", "in step.push"
	slow, fast float64
	onLine     func(HotLine) float64 // how much of it a line holds
	memory     bool
}

func (c cause) gap() float64 { return c.slow - c.fast }

// Why returns one short sentence on why after differs from before, given the
// measured speed-up of after and its verdict. It is empty where the profiles
// cannot say.
func (c *Comparison) Why(before, after string, speedup stats.Interval, verdict stats.Verdict) string {
	return c.why(before, after, speedup, verdict, true)
}

// WhyWithoutLine is Why for a reader who is also shown the lines that grew, which the hottest need not be among.
func (c *Comparison) WhyWithoutLine(before, after string, speedup stats.Interval, verdict stats.Verdict) string {
	return c.why(before, after, speedup, verdict, false)
}

func (c *Comparison) why(before, after string, speedup stats.Interval, verdict stats.Verdict, withLine bool) string {
	slow, fast := c.Variant(before), c.Variant(after)
	if slow == nil || fast == nil || min(slow.Samples, fast.Samples) < MinSamples ||
		verdict != stats.Faster && verdict != stats.Slower || !reproduces(slow, fast, speedup) {
		return ""
	}
	if verdict == stats.Slower {
		slow, fast = fast, slow
	}
	// A kind of work says more than a function's name, so it is named if it makes half of the gap.
	gap := slow.Total.NS - fast.Total.NS
	causes := clearest(activityCauses(slow, fast), slow, fast)
	if len(causes) == 0 || causes[0].gap() < gap/2 {
		causes = clearest(functionCauses(slow, fast), slow, fast)
	}
	if len(causes) == 0 {
		return ""
	}
	leading := causes[0]
	var atLine, second string
	if withLine {
		atLine = slow.pinpoint(leading)
	}
	if atLine == "" && len(causes) > 1 && causes[1].gap() >= mentionedShare*gap {
		second = fmt.Sprintf(" and %s %s", formatShare(causes[1].slow, slow.Total.NS), causes[1].where)
		leading.fast += causes[1].fast
	}
	rival := "spends " + figure.Duration(leading.fast) + " there"
	if leading.memory && atLine != "" { // "there" would be the line
		rival = "spends " + figure.Duration(leading.fast) + " on memory"
	}
	switch {
	case leading.fast <= fast.standardError(0) && slow.Total.NS > 2*fast.Total.NS:
		rival = "takes " + figure.Duration(fast.Total.NS) + " in all"
	case leading.fast == 0:
		rival = "spends none"
	}
	return fmt.Sprintf("%s spends %s (%s) %s%s; %s %s.", slow.Impl, figure.Duration(leading.slow), formatShare(leading.slow, slow.Total.NS),
		leading.where, atLine+second, fast.Impl, rival)
}

// clearest returns the causes that sampling error does not explain, the widest gap first.
func clearest(causes []cause, slow, fast *Variant) []cause {
	slices.SortFunc(causes, func(a, b cause) int { return cmp.Or(cmp.Compare(b.gap(), a.gap()), cmp.Compare(a.where, b.where)) })
	return slices.DeleteFunc(causes, func(c cause) bool {
		return c.gap() <= 0 || !differClearly(slow, c.slow, fast, c.fast)
	})
}

func activityCauses(slow, fast *Variant) []cause {
	causes := []cause{{
		where: "allocating, clearing and collecting memory", slow: slow.Breakdown.Memory(), fast: fast.Breakdown.Memory(),
		onLine: func(l HotLine) float64 { return l.Breakdown.Memory() }, memory: true,
	}}
	if slow.Breakdown[stack.Allocation] == 0 && slow.Total.Bytes == 0 {
		causes[0].where = stack.Clearing.String()
	}
	for a, where := range map[stack.Activity]string{stack.Copying: "copying memory", stack.Maps: "in maps", stack.Syncing: "on channels and locks", stack.Waiting: "waiting"} {
		causes = append(causes, cause{where: where, slow: slow.Breakdown[a], fast: fast.Breakdown[a], onLine: func(l HotLine) float64 { return l.Breakdown[a] }})
	}
	return causes
}

func functionCauses(slow, fast *Variant) (causes []cause) {
	for _, listing := range slow.Listings {
		name := stack.ShortName(listing.Function)
		if outer, _, isLoop := strings.Cut(name, "-range"); isLoop { // the compiler's name for the body of a loop over a function
			name = "a loop of " + outer
		}
		c := cause{where: "in " + name, slow: listing.Self.NS, onLine: func(l HotLine) float64 {
			if l.Function != listing.Function {
				return 0
			}
			return l.Self.NS
		}}
		for _, other := range fast.Listings {
			if other.Function == listing.Function {
				c.fast += other.Self.NS
			}
		}
		causes = append(causes, c)
	}
	return causes
}

// pinpoint returns a clause on the line that holds most of a cause, if one stands out.
func (v *Variant) pinpoint(c cause) string {
	lines := v.HotLines(math.MaxInt)
	if len(lines) == 0 {
		return ""
	}
	line := slices.MaxFunc(lines, func(a, b HotLine) int { return cmp.Compare(c.onLine(a), c.onLine(b)) })
	held := stack.Share(c.onLine(line), c.slow)
	if held < dominantShare {
		return ""
	}
	clause := ", much of it at " + line.Place()
	if held > 0.5 {
		clause = ", mostly at " + line.Place()
	}
	for _, n := range v.source.Notes {
		if c.memory && n.Kind == store.AllocationNote && isOn(n, line) {
			return clause + ", where " + n.What
		}
	}
	return clause
}
