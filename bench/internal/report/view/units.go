package view

import (
	"cmp"
	"math"
	"slices"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/figure"
	"example.com/hotpath/bench/internal/stats"
)

// A reading is one row in one unit, beside the same unit of another row.
type reading struct {
	row, against *Row // the same row if there is nothing to compare
	stats.Figure
}

// beside returns the subject in each of its units, the time first.
func (h Headline) beside() []reading {
	figures := h.Subject.Units
	if !h.Against.Baseline {
		figures = h.Table.Between(h.Against.Impl, h.Subject.Impl)
	}
	var all []reading
	for _, f := range figures {
		all = append(all, reading{h.Subject, h.Against, f})
	}
	return all
}

// notable reports whether a reading adds anything to the change in time.
func (u reading) notable(time stats.Interval) bool {
	const apart = 0.05 // of CPU time from elapsed time; less is the clocks' disagreement
	switch {
	case u.outcome() == stats.Regressed || u.outcome() == stats.Uncertain:
		return true
	case u.resource() && u.row.table.Section.kind == record.KindTry && u.compared():
		return true
	case u.Unit == record.Retained && !u.compared():
		return u.Value > 0
	case u.Unit == record.Throughput:
		return false
	case u.Unit == record.CPUTime && (math.Abs(math.Log(u.Ratio.Value/time.Value)) < apart || u.Ratio.Low <= time.High && time.Low <= u.Ratio.High):
		return false
	case u.Unit == record.CPUTime: // less elapsed time for the same CPU time is news too
		return u.Verdict != stats.Unclear
	}
	return u.worse() || u.better()
}

// rank is lowest for the reading that decides a benchmark's result.
func (u reading) rank() int {
	order := []record.Unit{record.Time, record.Retained, record.PeakHeap, record.Allocs, record.Bytes, record.CPUTime, u.Unit}
	rank := slices.Index(order, u.Unit)
	switch {
	case u.outcome() == stats.Regressed:
		return rank
	case u.outcome() == stats.Uncertain:
		return rank + len(order)
	case u.worse() || u.better() || u.row.table.Section.kind == record.KindTry && u.Unit == record.Time:
		return rank + 2*len(order)
	}
	return rank + 3*len(order)
}

// outcome is the gate's, if the unit has a limit.
func (u reading) outcome() stats.Outcome {
	if i := slices.IndexFunc(u.row.atGate, func(r stats.GateRow) bool { return r.Limit.Unit == u.Unit }); i >= 0 {
		return u.row.atGate[i].Outcome
	}
	return ""
}

func (u reading) worse() bool  { return u.Verdict == stats.Worse || u.Verdict == stats.Slower }
func (u reading) better() bool { return u.Verdict == stats.Better || u.Verdict == stats.Faster }

func (u reading) resource() bool { return slices.Contains(record.ResourceUnits, u.Unit) }

// custom reports whether the unit is the benchmark's own.
func (u reading) custom() bool {
	return !u.resource() && !slices.Contains([]record.Unit{record.Time, record.Bytes, record.Allocs, record.Throughput}, u.Unit)
}

func (u reading) compared() bool { return u.row != u.against && u.against.figure(u.Unit) != nil }

func unitName(unit record.Unit) string {
	if unit == record.Time {
		return "time"
	}
	return string(unit)
}

func (u reading) name() string {
	if u.Better == record.Higher {
		return unitName(u.Unit) + " (higher is better)"
	}
	return unitName(u.Unit)
}

// gist says in two or three words which way a unit went.
func (u reading) gist() string {
	more := "less"
	if u.worse() {
		more = "more"
	}
	switch u.Unit {
	case record.Retained, record.PeakHeap:
		return more + " memory"
	case record.Allocs, record.Bytes:
		return more + " garbage"
	case record.CPUTime:
		return more + " CPU"
	}
	return string(u.Verdict) + " " + string(u.Unit)
}

func (u reading) value() string {
	if u.compared() {
		return fromTo(u.against.amount(u.Unit), amount(u.Unit, u.Value))
	}
	return amount(u.Unit, u.Value)
}

// ratio is a percentage, since beside speed-ups a factor would read as better if higher.
func (u reading) ratio() string {
	if !u.compared() {
		return ""
	}
	return Percent(u.Ratio.Value)
}

func (u reading) bounds() string {
	if !u.compared() {
		return ""
	}
	return percentBounds(u.Ratio)
}

func (u reading) verdict() Cell {
	switch o := u.outcome(); {
	case o != "" && o != stats.Within:
		return outcomeCell(o)
	case !u.compared():
		return Cell{}
	}
	return verdictCell(u.Verdict)
}

func (u reading) tone() Tone { return cmp.Or(u.verdict().Tone, Faint) }

// brief is the whole reading as a note, such as "peak-heap 4 MiB → 19 MiB (+380%, worse)".
func (u reading) brief() string {
	name := unitName(u.Unit)
	if u.Unit == record.Retained || u.Unit == record.PeakHeap {
		name += " (" + unitMeanings[u.Unit] + ")"
	}
	if !u.compared() || u.Ratio.Value == 1 && u.Verdict == stats.Same {
		return name + " " + amount(u.Unit, u.Value)
	}
	return name + " " + u.value() + " (" + u.ratio() + ", " + u.verdict().Text + ")"
}

// readings returns the units other than time. It leaves out a baseline's where
// another row sets itself beside it, and memory that nobody uses.
func (g Group) readings() []reading {
	var all []reading
	for _, t := range g {
		for _, r := range t.Rows {
			for _, u := range (Headline{Table: t, Subject: r, Against: t.Baseline()}).beside() {
				restated := r.Baseline && slices.ContainsFunc(t.Rows[1:], func(other *Row) bool { return other.figure(u.Unit) != nil })
				used := u.custom() || (u.resource() || !r.Baseline) && (u.Value > 0 || u.Verdict != stats.Same)
				if u.Unit != record.Time && !restated && used {
					all = append(all, u)
				}
			}
		}
	}
	return all
}

// mostChanged is how many changes in hotpath's own units a panel shows unasked.
const mostChanged = 8

// addUnits gives every unit its ratio, interval and verdict. Those that have
// little to say are folded.
func (p *Panel) addUnits(g Group, where func(*Table) string) {
	all := g.readings()
	shown := slices.DeleteFunc(slices.Clone(all), func(u reading) bool { return !u.custom() && !u.notable(u.row.Speedup.Inverse()) })
	if !g[0].Section.Sided() { // the main grid shows that a variant makes no garbage
		shown = slices.DeleteFunc(shown, func(u reading) bool {
			return u.Unit == record.PeakHeap && u.better() && u.row.amount(record.Bytes) == "0 B"
		})
	}
	if len(shown) > mostChanged && !g[0].Section.Sided() { // the main grid has the allocations in any case
		shown = slices.DeleteFunc(shown, func(u reading) bool { return !u.custom() && !u.resource() })
	}
	if len(shown) > mostChanged && !g[0].Section.Sided() && len(g) > 1 { // a leak is never folded
		shown = slices.DeleteFunc(shown, func(u reading) bool { return !u.custom() && u.Unit != record.Retained })
	}
	p.add(unitGrid(shown, where))
	if len(shown) < len(all) {
		p.fold("Every unit, with its verdict", Panel{Grids: []Grid{unitGrid(all, where)}})
	}
}

func unitGrid(all []reading, where func(*Table) string) Grid {
	if len(all) == 0 {
		return Grid{}
	}
	section, heading := all[0].row.table.Section, "change"
	if section.kind == record.KindHistory {
		heading = "against the first"
	}
	return tabulate(all,
		words("", func(u reading) Cell {
			t := u.row.table
			if where(t) == "" {
				return Cell{Text: u.row.Variant.Label(), Variant: u.row.Variant, Table: t}
			}
			if len(t.Rows) == 1 || len(t.Section.Variants) == 2 && t.Section.Sided() {
				return Cell{Text: where(t)}
			}
			return Cell{Text: where(t) + " " + u.row.Impl}
		}),
		words("unit", func(u reading) Cell {
			if u.custom() {
				return Cell{Text: string(u.Unit), Aside: string(u.Better) + " is better"}
			}
			return Cell{Text: string(u.Unit), Aside: unitMeanings[u.Unit]}
		}),
		figures("value", Plain, reading.value),
		figures(heading, Strong, reading.ratio),
		figures(section.report.intervalHeading(), Plain, reading.bounds),
		words("verdict", reading.verdict))
}

var unitMeanings = map[record.Unit]string{record.PeakHeap: "garbage included", record.Retained: "never freed", record.CPUTime: "all threads"}

// amount formats a figure in any unit.
func amount(unit record.Unit, value float64) string {
	// Below these, a mean is what the runtime allocated for itself, spread over the operations.
	const traceOfBytes, traceOfAllocs = 0.5, 0.001
	switch {
	case unit == record.Time || unit == record.CPUTime:
		return figure.Duration(value)
	case unit == record.Bytes && value > 0 && value < traceOfBytes:
		return "0 B"
	case unit == record.Bytes || unit == record.PeakHeap || unit == record.Retained:
		return figure.Bytes(value)
	case unit == record.Allocs && value > 0 && value < traceOfAllocs:
		return "0"
	default:
		return figure.Count(value)
	}
}
