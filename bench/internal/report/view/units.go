package view

import (
	"slices"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/figure"
	"example.com/hotpath/bench/internal/stats"
)

// A reading is one row in one unit other than time.
type reading struct {
	table *Table
	row   *Row
	stats.Figure
}

// readings leaves out a baseline's where another row sets itself beside it, and
// memory that nobody allocates.
func (g Group) readings() []reading {
	var all []reading
	for _, t := range g {
		for _, r := range t.Rows {
			for _, f := range r.Units {
				compared := r.Baseline && slices.ContainsFunc(t.Rows[1:], func(other *Row) bool { return other.figure(f.Unit) != nil })
				u := reading{t, r, f}
				if f.Unit != record.Time && !compared && (u.custom() || !r.Baseline && (f.Value > 0 || f.Verdict != stats.Same)) {
					all = append(all, u)
				}
			}
		}
	}
	return all
}

// mostChanged is how many changes in the standard units a panel of rivals shows
// unasked. Its main grid has their figures in any case.
const mostChanged = 8

// addUnits gives every unit its ratio, interval and verdict. Those that have
// little to say are folded.
func (p *Panel) addUnits(g Group, where func(*Table) string) {
	all := g.readings()
	shown := slices.DeleteFunc(slices.Clone(all), func(u reading) bool { return !u.custom() && u.Verdict == stats.Same })
	if len(shown) > mostChanged && !g[0].Section.sided() {
		shown = slices.DeleteFunc(shown, func(u reading) bool { return !u.custom() })
	}
	p.add(unitGrid(shown, where))
	if len(shown) < len(all) {
		p.fold("Every unit, with its ratio and verdict", Panel{Grids: []Grid{unitGrid(all, where)}})
	}
}

func unitGrid(all []reading, where func(*Table) string) Grid {
	compared := func(text func(reading) string) func(reading) string {
		return func(u reading) string {
			if u.base() == nil {
				return ""
			}
			return text(u)
		}
	}
	return tabulate(all,
		words("", func(u reading) Cell {
			if where(u.table) == "" {
				return Cell{Text: u.row.Variant.Label(), Variant: u.row.Variant}
			}
			if len(u.table.Rows) == 1 || len(u.table.Section.Variants) == 2 && u.table.Section.sided() {
				return Cell{Text: where(u.table)}
			}
			return Cell{Text: where(u.table) + " " + u.row.Impl}
		}),
		phrases("unit", func(u reading) string { return string(u.Unit) }),
		figures("value", Plain, reading.value),
		figures("ratio", Strong, compared(func(u reading) string { return unitRatio(u.Ratio.Value) })),
		figures(intervalHeading, Plain, compared(func(u reading) string { return unitBounds(u.Ratio) })),
		words("verdict", func(u reading) Cell {
			if u.base() == nil {
				return Cell{}
			}
			return verdictCell(u.Verdict)
		}),
		words("better is", reading.direction))
}

// custom reports whether the unit has no column in a table's main grid.
func (u reading) custom() bool {
	return u.Unit != record.Bytes && u.Unit != record.Allocs && u.Unit != record.Throughput
}

// base returns the baseline's figure in the same unit, or nil if there is none to compare with.
func (u reading) base() *stats.Figure {
	if u.row.Baseline {
		return nil
	}
	return u.table.Baseline().figure(u.Unit)
}

func (u reading) value() string {
	if base := u.base(); base != nil {
		return fromTo(amount(u.Unit, base.Value), amount(u.Unit, u.Value))
	}
	return amount(u.Unit, u.Value)
}

func (u reading) direction() Cell {
	if u.Declared {
		return Cell{Text: string(u.Better), Aside: "declared"}
	}
	return Cell{Text: string(u.Better)}
}

func (u reading) changed() bool { return u.Verdict == stats.Better || u.Verdict == stats.Worse }

// amount formats a figure in any unit.
func amount(unit record.Unit, value float64) string {
	// Below these, a mean is what the runtime allocated for itself, spread over the operations.
	const traceOfBytes, traceOfAllocs = 0.5, 0.001
	switch {
	case unit == record.Time:
		return figure.Duration(value)
	case unit == record.Bytes && value > 0 && value < traceOfBytes:
		return "≈0 B"
	case unit == record.Bytes:
		return figure.Bytes(value)
	case unit == record.Allocs && value > 0 && value < traceOfAllocs:
		return "≈0"
	default:
		return figure.Count(value)
	}
}

// fromNothing stands for a ratio whose divisor is zero.
const fromNothing = "from 0"

func unitRatio(x float64) string {
	switch {
	case x >= stats.Unbounded:
		return fromNothing
	case x == 0:
		return "0×"
	}
	return Ratio(x)
}

func unitBounds(i stats.Interval) string {
	if i.Low == i.High {
		return "exact"
	}
	return Bounds(i)
}
