package profile

import (
	"fmt"
	"math"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

const (
	textColumns = 100
	textRows    = 10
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
		return t.String()
	}
	t.totals(base)
	d := v.Against(base)
	t.changes("activity", append(d.Activities, d.Total), v, base)
	t.changes("function (flat)", d.Functions[:min(textRows, len(d.Functions))], v, base)
	t.line("")
	t.line("~ marks a change that sampling error could explain. The verdict is in the report.")
	t.hotLines(v)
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
		allocated = formatBytes(v.Total.Bytes) + " allocated" // a profile undercounts tiny objects, but not their bytes
	}
	t.line("%s: %s, %s (%d CPU samples)", fit(v.Impl, 30), formatTime(v.Total.NS), allocated, v.Samples)
	if v.Samples < MinSamples {
		t.line("  too few samples to say where the time goes: it takes %d", MinSamples)
	}
}

func (t *terminalText) breakdown(v *Variant) {
	t.line("")
	t.line("%10s %5s  %s", "time", "", "activity")
	for a := range activities {
		if ns := v.Breakdown[a]; ns > 0 {
			t.line("%10s %5s  %s", formatTime(ns), formatShare(ns, v.Total.NS), a)
		}
	}
}

func (t *terminalText) functions(v *Variant) {
	const row = "%10s %5s %10s %5s %10s  %s"
	t.line("")
	t.line(row, "flat", "", "cum", "", "allocated", "function")
	for i, f := range v.Functions {
		if i < textRows && f.Flat.NS > 0 || share(f.Flat.Bytes, v.Total.Bytes) >= mentionedShare {
			t.line(row, orDot(formatTime, f.Flat.NS), formatShare(f.Flat.NS, v.Total.NS), orDot(formatTime, f.Cum.NS),
				formatShare(f.Cum.NS, v.Total.NS), orDot(formatBytes, f.Flat.Bytes), ShortName(f.Name))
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
		t.line(row, orDot(formatTime, c.Base.NS), orDot(formatTime, c.Variant.NS),
			signed(formatTime, c.Delta().NS), doubt, signed(formatBytes, c.Delta().Bytes), ShortName(c.Name))
	}
}

// hotLines lists the lines that take the most time, then any others that allocate.
func (t *terminalText) hotLines(v *Variant) {
	const row = "%10s %5s %10s  %-*s  %s"
	var lines []HotLine
	listed, placeWidth := map[HotLine]bool{}, 0
	for _, line := range append(v.HotLines(textRows), v.AllocatingLines(textRows/2)...) {
		if !listed[line] {
			listed[line], lines, placeWidth = true, append(lines, line), max(placeWidth, len(line.place()))
		}
	}
	t.line("")
	if len(lines) == 0 {
		t.line("No line of %s was sampled, or its source was not found.", v.Impl)
		return
	}
	t.line("%10s %5s %10s  hot lines of %s", "time", "", "allocated", v.Impl)
	for _, line := range lines {
		t.line(row, orDot(formatTime, line.Self.NS), formatShare(line.Self.NS, v.Total.NS), orDot(formatBytes, line.Self.Bytes),
			placeWidth, line.place(), strings.TrimSpace(line.Text))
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
