package explain

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/record/figure"
	"example.com/hotpath/bench/internal/stats"
)

const (
	textColumns = 100
	textRows    = 10
	// leastShown is the share below which a row has little but sampling error to add.
	leastShown = 0.005
)

// Text returns the top functions and hot lines of v for a terminal, within 100
// columns. If base is not nil, it shows how the two differ.
func (c *Comparison) Text(v, base *Variant) string {
	var t terminalText
	t.line("%s, per operation", c.title())
	t.totals(v)
	if base == nil {
		t.breakdown(v)
		t.functions(ranking{v, timeColumn, []Column{bytesColumn}}, "function", v.Functions)
		t.hotLines(byTime(v))
		t.findings(v)
		return t.String()
	}
	t.totals(base)
	d := v.Against(base)
	t.changes("activity", append(d.Activities, d.Total), v, base)
	t.changes("function (flat)", d.Functions[:min(textRows, len(d.Functions))], v, base)
	t.line("")
	if d.Verdict == stats.Unclear {
		t.line("The verdict is unclear, so each of these changes (~) may be noise.")
	} else {
		t.line("The verdict is %q. ~ marks a change that sampling error could explain.", d.Verdict)
	}
	t.hotLines(byTime(v))
	t.findings(v)
	t.hotLines(byTime(base))
	return t.String()
}

type terminalText struct{ strings.Builder }

func (t *terminalText) line(format string, args ...any) {
	t.WriteString(strings.TrimRight(fit(fmt.Sprintf(format, args...), textColumns), " "))
	t.WriteByte('\n')
}

// paragraph wraps a text, and indents its later lines.
func (t *terminalText) paragraph(indent, text string) {
	words := strings.Split(text, " ")
	line := words[0]
	for _, word := range words[1:] {
		if utf8.RuneCountInString(line+word) >= textColumns {
			t.line("%s", line)
			line = indent + word
		} else {
			line += " " + word
		}
	}
	t.line("%s", line)
}

// A ranking is a variant with the cost by which a table ranks, and those shown beside it.
type ranking struct {
	*Variant
	first  Column
	others []Column
}

func byTime(v *Variant) ranking { return ranking{v, timeColumn, v.Columns()} }

// figures returns the first cells of a row: a cost and its share.
func (r ranking) figures(cost stack.Cost) string {
	share := orDot(figure.Percent, stack.Share(r.first.of(cost), r.first.of(r.Total)))
	if r.first.Name == timeColumn.Name {
		share = shareCell(r.Variant, cost.NS)
	}
	return fmt.Sprintf("%9s %11s", cmp.Or(r.first.Text(cost), "."), share)
}

func (r ranking) otherCells(cell func(Column) string) (text string) {
	for _, column := range r.others {
		text += fmt.Sprintf(" %9s", cmp.Or(cell(column), "."))
	}
	return text
}

func (t *terminalText) totals(v *Variant) {
	allocated := "no allocation"
	if v.Total.Bytes > 0 {
		allocated = figure.Bytes(v.Total.Bytes) + " allocated"
	}
	t.line("%s: %s, %s (%d CPU samples)", fit(v.Impl, 30), figure.Duration(v.Total.NS), allocated, v.Samples)
	if v.Total.Bytes > 0 {
		line := fmt.Sprintf("  %s allocs/op; the collector takes %s", figure.Count(v.Total.Allocs+v.TinyAllocs), formatShare(v.Breakdown[stack.Collection], v.Total.NS))
		if v.PeakHeap > 0 {
			line += "; peak heap " + figure.Bytes(v.PeakHeap)
		}
		t.line("%s", line)
	}
	if leak := v.DescribeLeak(); leak != "" {
		t.paragraph("  ", "  "+leak)
	}
	if v.Samples < MinSamples {
		t.line("  too few samples to say where the time goes: it takes %d", MinSamples)
	}
}

// shareCell is a share with its sampling error, in a column in which the signs line up.
func shareCell(v *Variant, ns float64) string {
	if ns == 0 {
		return "."
	}
	value, margin, _ := strings.Cut(v.Share(ns), " ")
	return fmt.Sprintf("%s %-4s", value, margin)
}

func (t *terminalText) breakdown(v *Variant) {
	const row = "%9s %11s  %s"
	t.line("")
	t.line(row, "time", "share", "activity")
	for a := range stack.Activities {
		if ns := v.Breakdown[a]; ns > leastShown*v.Total.NS {
			t.line(row, figure.Duration(ns), shareCell(v, ns), a)
		}
	}
}

// functions lists those that lead in the first cost, then any with much of another.
func (t *terminalText) functions(r ranking, heading string, functions []Function) {
	const row = "%s %9s %5s%s  %s"
	functions = slices.Clone(functions)
	slices.SortStableFunc(functions, func(a, b Function) int { return cmp.Compare(r.first.of(b.Flat), r.first.of(a.Flat)) })
	for i, f := range functions {
		if i == 0 {
			t.line("")
			t.line(row, fmt.Sprintf("%9s %11s", "flat", ""), "cum", "", r.otherCells(func(c Column) string { return c.Name }), heading)
		}
		hasMuch := func(c Column) bool { return stack.Share(c.of(f.Flat), c.of(r.Total)) >= mentionedShare }
		if i < textRows && r.first.of(f.Flat) > leastShown*r.first.of(r.Total) || slices.ContainsFunc(r.others, hasMuch) {
			t.line(row, r.figures(f.Flat), cmp.Or(r.first.Text(f.Cum), "."), formatShare(r.first.of(f.Cum), r.first.of(r.Total)),
				r.otherCells(func(c Column) string { return c.Text(f.Flat) }), stack.ShortName(f.Name))
		}
	}
}

// doubt marks a change that is not sure.
func doubt(sure bool) string {
	if sure {
		return ""
	}
	return "~"
}

func (t *terminalText) changes(heading string, changes []Change, v, base *Variant) {
	const row = "%12s %12s %12s %1s %10s  %s"
	t.line("")
	t.line(row, fit(base.Impl, 12), fit(v.Impl, 12), "change", "", "allocated", heading)
	for _, c := range changes {
		t.line(row, orDot(figure.Duration, c.Base.NS), orDot(figure.Duration, c.Variant.NS),
			signed(figure.Duration, c.Delta().NS), doubt(c.Clear), signed(figure.Bytes, c.Delta().Bytes), stack.ShortName(c.Name))
	}
}

// hotLines lists the lines that lead in the first cost, then any that lead in another.
func (t *terminalText) hotLines(r ranking) {
	lines := r.costlyLines(textRows, r.first)
	t.line("")
	if len(lines) == 0 {
		t.line("No line of %s was sampled.", r.Impl)
		return
	}
	placeWidth := 0
	for _, line := range lines {
		placeWidth = max(placeWidth, len(line.Place()))
	}
	t.line("%9s %11s%s  hot lines of %s", r.first.Name, "", r.otherCells(func(c Column) string { return c.Name }), r.Impl)
	for _, line := range lines {
		t.line("%s%s  %-*s  %s", r.figures(line.Self), r.otherCells(func(c Column) string { return c.Text(line.Self) }),
			placeWidth, line.Place(), strings.TrimSpace(line.Text))
	}
	if r.TinyAllocs > 0 {
		t.line("The lines lack %s tiny objects: the runtime records only the 16-byte blocks that hold them.", figure.Count(r.TinyAllocs))
	}
}

func (t *terminalText) findings(v *Variant) {
	for i, finding := range v.Findings(textRows) {
		if i == 0 {
			t.line("")
			t.line("what the compiler decided")
		}
		t.paragraph("      ", "  "+finding.Place()+": "+finding.Sentence)
	}
}

func orDot(format func(float64) string, value float64) string {
	if value == 0 {
		return "."
	}
	return format(value)
}

func signed(format func(float64) string, value float64) string {
	if value > 0 {
		return "+" + format(value)
	}
	return orDot(format, value)
}

// fit cuts text to a number of terminal columns, and blanks its control characters.
func fit(text string, columns int) string {
	runes := []rune(text)
	used, cut := 0, math.MaxInt
	for i, r := range runes {
		if !unicode.IsGraphic(r) {
			runes[i] = ' '
		}
		used++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			used++
		}
		if used >= columns {
			cut = min(cut, i)
		}
	}
	if used <= columns {
		return string(runes)
	}
	return string(runes[:cut]) + "…"
}
