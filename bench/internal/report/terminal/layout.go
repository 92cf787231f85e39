package terminal

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"example.com/hotpath/bench/internal/report/view"
)

const (
	width = 100
	gap   = "  "
)

// A style is the parameter of an ANSI graphics sequence.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	won    style = "1;32"
)

// A page gathers lines that never pass the width.
type page struct {
	strings.Builder
	Options
}

func (p *page) paint(s style, text string) string {
	if !p.Colour || s == plain || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func (p *page) line(text string) { p.WriteString(strings.TrimRight(text, " ") + "\n") }

// text writes a paragraph, whose later lines hang by two columns.
func (p *page) text(indent int, s style, text string) {
	for i, line := range wrap(view.Printable(text), width-indent-2) {
		p.line(strings.Repeat(" ", indent+2*min(i, 1)) + p.paint(s, line))
	}
}

// wrap breaks text at spaces, and within a word only if it must.
func wrap(text string, columns int) []string {
	var lines []string
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		end := fitting(text, columns)
		if end < len(text) {
			if space := strings.LastIndexByte(text[:end+1], ' '); space > 0 {
				end = space
			}
		}
		lines, text = append(lines, text[:end]), text[end:]
	}
	return lines
}

// fitting returns the length of the longest prefix that fits, which is never empty.
func fitting(text string, columns int) int {
	end := 0
	for graphemes := uniseg.NewGraphemes(text); graphemes.Next(); {
		if columns -= graphemes.Width(); columns < 0 && end > 0 {
			break
		}
		_, end = graphemes.Positions()
	}
	return end
}

type cell struct {
	text  string
	style style
}

func newCell(c view.Cell, first bool) cell {
	text := c.Text
	if c.Aside != "" {
		text += " (" + c.Aside + ")"
	}
	switch {
	case c.Tone == view.Won && first:
		text += " *"
	case c.Tone == view.Won:
		text = "*" + text // figures stay aligned at the right
	}
	return cell{view.Printable(text), styles[c.Tone]}
}

// measure returns a grid's cells, the headings first, the widths of its columns,
// and by how much they pass the room.
func measure(g view.Grid, room int) (rows [][]cell, widths []int, excess int) {
	rows, widths = make([][]cell, 1+len(g.Rows)), make([]int, len(g.Columns))
	excess = -room - len(gap)
	for i, c := range g.Columns {
		rows[0] = append(rows[0], cell{view.Printable(c.Heading), faint})
		for j, row := range g.Rows {
			rows[j+1] = append(rows[j+1], newCell(row.Cells[i], i == 0))
		}
		for _, row := range rows {
			widths[i] = max(widths[i], uniseg.StringWidth(row[i].text))
		}
		excess += widths[i] + len(gap)
	}
	return rows, widths, excess
}

// grid writes a table, with each row's notes below it. One that is too wide is
// split if it can be, and then its widest columns give way.
func (p *page) grid(indent int, whole view.Grid) {
	const fewest = 3 // columns that are worth a block
	tooWide := func(g view.Grid) bool {
		_, _, excess := measure(g, width-indent)
		return excess > 0
	}
	most := len(whole.Columns)
	for most > fewest && slices.ContainsFunc(whole.Blocks(most), tooWide) {
		most--
	}
	for _, g := range whole.Blocks(most) {
		rows, widths, excess := measure(g, width-indent)
		for range excess {
			widths[slices.Index(widths, slices.Max(widths))]--
		}
		p.row(indent, g.Columns, widths, rows[0])
		for j, row := range g.Rows {
			p.row(indent, g.Columns, widths, rows[j+1])
			p.notes(indent+2, row.Notes)
		}
	}
}

// notes writes a row's notes, as many to a line as fit.
func (p *page) notes(indent int, notes []view.Cell) {
	const separator = "; "
	for len(notes) > 0 {
		var texts, painted []string
		for _, note := range notes {
			text := view.Printable(note.Text)
			if texts = append(texts, text); uniseg.StringWidth(strings.Join(texts, separator)) > width-indent {
				break
			}
			painted = append(painted, p.paint(styles[note.Tone], text))
		}
		if len(painted) == 0 {
			p.text(indent, styles[notes[0].Tone], notes[0].Text)
		} else {
			p.line(strings.Repeat(" ", indent) + strings.Join(painted, separator))
		}
		notes = notes[max(1, len(painted)):]
	}
}

// row writes one row. A cell too wide for its column goes on below, so that no
// name is ever cut.
func (p *page) row(indent int, columns []view.Column, widths []int, row []cell) {
	cells, height := make([][]string, len(row)), 0
	for i, c := range row {
		cells[i] = wrap(c.text, widths[i])
		height = max(height, len(cells[i]))
	}
	for n := range height {
		var parts []string
		for i, lines := range cells {
			text := ""
			if n < len(lines) {
				text = lines[n]
			}
			spaces := strings.Repeat(" ", max(0, widths[i]-uniseg.StringWidth(text)))
			if columns[i].Left {
				parts = append(parts, p.paint(row[i].style, text)+spaces)
			} else {
				parts = append(parts, spaces+p.paint(row[i].style, text))
			}
		}
		p.line(strings.Repeat(" ", indent) + strings.Join(parts, gap))
	}
}
