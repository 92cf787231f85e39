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
	colour bool
}

func (p *page) paint(s style, text string) string {
	if !p.colour || s == plain || text == "" {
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

// A grid is a table under construction.
type grid struct {
	align string // 'l' or 'r' for each column
	rows  [][]cell
}

func newGrid(align string, headings ...string) *grid {
	g := &grid{align: align}
	var row []cell
	for _, heading := range headings {
		row = append(row, cell{heading, faint})
	}
	g.add(row...)
	return g
}

func (g *grid) add(row ...cell) {
	for i := range row {
		row[i].text = view.Printable(row[i].text)
	}
	g.rows = append(g.rows, row)
}

// widths returns those of the columns, zero for one with nothing under its
// heading. The widest give way until all fit.
func (g *grid) widths(room int) []int {
	widths := make([]int, len(g.align))
	for _, row := range g.rows[1:] {
		for i, c := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(c.text))
		}
	}
	room += len(gap)
	for i, heading := range g.rows[0] {
		if widths[i] > 0 {
			widths[i] = max(widths[i], uniseg.StringWidth(heading.text))
			room -= widths[i] + len(gap)
		}
	}
	for ; room < 0; room++ {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	return widths
}

// grid writes a table. A cell too wide for its column goes on below, so that
// no name is ever cut.
func (p *page) grid(indent int, g *grid) {
	widths := g.widths(width - indent)
	for _, row := range g.rows {
		cells, height := make([][]string, len(widths)), 0
		for i, c := range row {
			if widths[i] > 0 {
				cells[i] = wrap(c.text, widths[i])
				height = max(height, len(cells[i]))
			}
		}
		for n := range height {
			var parts []string
			for i, lines := range cells {
				if n < len(lines) {
					parts = append(parts, p.pad(cell{lines[n], row[i].style}, widths[i], g.align[i]))
				} else if widths[i] > 0 {
					parts = append(parts, strings.Repeat(" ", widths[i]))
				}
			}
			p.line(strings.Repeat(" ", indent) + strings.Join(parts, gap))
		}
	}
}

func (p *page) pad(c cell, columns int, align byte) string {
	spaces := strings.Repeat(" ", max(0, columns-uniseg.StringWidth(c.text)))
	if align == 'r' {
		return spaces + p.paint(c.style, c.text)
	}
	return p.paint(c.style, c.text) + spaces
}
