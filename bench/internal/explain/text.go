package explain

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/record/figure"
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
		t.functions(v)
		t.hotLines(v)
		t.findings(v)
		return t.String()
	}
	t.totals(base)
	d := v.Against(base)
	t.changes("activity", append(d.Activities, d.Total), v, base)
	t.changes("function (flat)", d.Functions[:min(textRows, len(d.Functions))], v, base)
	t.line("")
	t.line("~ marks a change that sampling error could explain. The verdict is in the report.")
	t.hotLines(v)
	t.findings(v)
	t.hotLines(base)
	return t.String()
}

type terminalText struct{ strings.Builder }

func (t *terminalText) line(format string, args ...any) {
	t.WriteString(strings.TrimRight(fit(fmt.Sprintf(format, args...), textColumns), " "))
	t.WriteByte('\n')
}

func (t *terminalText) totals(v *Variant) {
	allocated := "no allocation"
	if v.Total.Bytes > 0 {
		allocated = figure.Bytes(v.Total.Bytes) + " allocated"
	}
	t.line("%s: %s, %s (%d CPU samples)", fit(v.Impl, 30), figure.Duration(v.Total.NS), allocated, v.Samples)
	if v.Total.Bytes > 0 {
		line := fmt.Sprintf("  %s allocs/op; the collector takes %s", figure.Count(v.Total.Allocs+v.TinyAllocs), formatShare(v.Breakdown[stack.Collection], v.Total.NS))
		if v.Heap != nil {
			line += fmt.Sprintf("; peak heap %s, of which %s is set-up", figure.Bytes(v.Heap.Peak()), figure.Bytes(v.Heap.Before))
		}
		t.line("%s", line)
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

func (t *terminalText) functions(v *Variant) {
	const row = "%9s %11s %9s %5s %9s  %s"
	t.line("")
	t.line(row, "flat", "", "cum", "", "allocated", "function")
	for i, f := range v.Functions {
		if i < textRows && f.Flat.NS > leastShown*v.Total.NS || stack.Share(f.Flat.Bytes, v.Total.Bytes) >= mentionedShare {
			t.line(row, orDot(figure.Duration, f.Flat.NS), shareCell(v, f.Flat.NS), orDot(figure.Duration, f.Cum.NS),
				formatShare(f.Cum.NS, v.Total.NS), orDot(figure.Bytes, f.Flat.Bytes), stack.ShortName(f.Name))
		}
	}
}

func (t *terminalText) changes(heading string, changes []Change, v, base *Variant) {
	const row = "%12s %12s %12s %1s %10s  %s"
	t.line("")
	t.line(row, fit(base.Impl, 12), fit(v.Impl, 12), "change", "", "allocated", heading)
	for _, c := range changes {
		doubt := "~"
		if c.Clear {
			doubt = ""
		}
		t.line(row, orDot(figure.Duration, c.Base.NS), orDot(figure.Duration, c.Variant.NS),
			signed(figure.Duration, c.Delta().NS), doubt, signed(figure.Bytes, c.Delta().Bytes), stack.ShortName(c.Name))
	}
}

// hotLines lists the lines that take the most time, then any that lead in another cost.
func (t *terminalText) hotLines(v *Variant) {
	lines := v.CostlyLines(textRows)
	t.line("")
	if len(lines) == 0 {
		t.line("No line of %s was sampled.", v.Impl)
		return
	}
	placeWidth := 0
	for _, line := range lines {
		placeWidth = max(placeWidth, len(line.Place()))
	}
	cells := func(cell func(Column) string) (text string) {
		for _, column := range v.Columns() {
			text += fmt.Sprintf(" %9s", cell(column))
		}
		return text
	}
	t.line("%9s %11s%s  hot lines of %s", "time", "", cells(func(c Column) string { return c.Name }), v.Impl)
	for _, line := range lines {
		t.line("%9s %11s%s  %-*s  %s", orDot(figure.Duration, line.Self.NS), shareCell(v, line.Self.NS),
			cells(func(c Column) string { return cmp.Or(c.Text(line.Self), ".") }), placeWidth, line.Place(), strings.TrimSpace(line.Text))
	}
	if v.TinyAllocs > 0 {
		t.line("The lines lack %s tiny objects: the runtime records only the 16-byte blocks that hold them.", figure.Count(v.TinyAllocs))
	}
}

func (t *terminalText) findings(v *Variant) {
	for i, finding := range v.Findings(textRows) {
		if i == 0 {
			t.line("")
			t.line("what the compiler decided")
		}
		line := "  " + finding.Place() + ":"
		for word := range strings.FieldsSeq(finding.Sentence) {
			if utf8.RuneCountInString(line+word) >= textColumns {
				t.line("%s", line)
				line = "     "
			}
			line += " " + word
		}
		t.line("%s", line)
	}
}

// AssemblyText returns the annotated assembly of v's hot functions for a terminal.
// Of a long function it shows the stretches that were sampled.
func (c *Comparison) AssemblyText(v *Variant) (string, error) {
	const shownWhole, leastShare = 80, 0.002
	routines := v.Routines()
	if len(routines) == 0 {
		return "", fmt.Errorf("the run has no machine code of %s: that takes samples in Go functions, on Linux or macOS for amd64 or arm64, and a run saved by this version of hotpath", v.Impl)
	}
	var t terminalText
	t.line("%s, per operation", c.title())
	t.totals(v)
	for _, r := range routines {
		const row = "%6s %8s  %8s  %s"
		t.line("")
		t.line("%s: %s in its own instructions", stack.ShortName(r.Function), v.Share(r.Self))
		t.line(row, "share", "in calls", "address", "")
		stretches := [][]Instruction{r.Instructions}
		if len(r.Instructions) > shownWhole {
			stretches = r.Stretches(leastShare * v.Total.NS)
		}
		for n, stretch := range stretches {
			if n > 0 {
				t.line(row, "", "", "⋮", "")
			}
			for i, in := range stretch {
				if StartsLine(stretch, i) {
					t.line("%17s%s:%d  %s", "", path.Base(in.File), in.Line, in.Source)
				}
				t.line(row, orDot(figure.Percent, stack.Share(in.Self, v.Total.NS)), orDot(figure.Percent, stack.Share(in.InCalls, v.Total.NS)), fmt.Sprintf("%x", in.Address), in.Text)
			}
		}
	}
	t.line("")
	t.line("A sample often lands just after the instruction that stalled.")
	return t.String(), nil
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
