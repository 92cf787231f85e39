package view

import (
	"slices"

	"example.com/hotpath/bench/internal/record/figure"
)

// A Grid is text in rows and columns, which each format draws in its own way.
type Grid struct {
	Columns []Column
	Rows    []Line
	// Splits is set if the columns after the first are alike, as a sweep's sizes
	// are, so that they may go on in a second block.
	Splits bool
}

// A Column heads a cell of each row.
type Column struct {
	Heading string
	Prefix  string // the heading needs it where the first column's is out of sight
	Left    bool   // it holds words, not figures
	Detail  bool   // only a page has room for it
}

// A Line is a row of a grid, with what must be read beside it.
type Line struct {
	Cells []Cell
	Notes []Cell
}

// A Cell is a piece of text.
type Cell struct {
	Text    string
	Aside   string // qualifies Text, in smaller type
	Tone    Tone
	Variant *Variant // if set, Text names it
	Table   *Table   // on which a profile must have been taken, for the name to lead to it
	Section *Section // if set, Text leads there
	// Profiled is set if Text may name lines, as file.go:37, in the profiles of that
	// row or of another in its table.
	Profiled *Row
	Blob     string // leads from a pull request to the line that Text names
}

func (c Cell) filled() bool { return c.Text != "" && c.Text != figure.None }

// A Tone is what a cell means to its reader. A page uses it as a CSS class.
type Tone string

// The tones.
const (
	Plain    Tone = ""
	Strong   Tone = "strong" // the figure to read first
	Faint    Tone = "faint"
	Code     Tone = "code"
	Won      Tone = "winner"
	Good     Tone = "good"
	Bad      Tone = "bad"
	Doubtful Tone = "doubtful"
)

// A column says how to fill a Column from the items that the rows stand for.
type column[T any] struct {
	Column
	cell func(T) Cell
}

func words[T any](heading string, cell func(T) Cell) column[T] {
	return column[T]{Column{Heading: heading, Left: true}, cell}
}

func phrases[T any](heading string, text func(T) string) column[T] {
	return words(heading, func(item T) Cell { return Cell{Text: text(item)} })
}

func figures[T any](heading string, tone Tone, text func(T) string) column[T] {
	return column[T]{Column{Heading: heading}, func(item T) Cell { return Cell{Text: text(item), Tone: tone} }}
}

func (c column[T]) detail() column[T] {
	c.Detail = true
	return c
}

// tabulate gives each item a row, and leaves out the columns with nothing in them.
func tabulate[T any](items []T, columns ...column[T]) Grid {
	g := Grid{Rows: make([]Line, len(items))}
	for _, c := range columns {
		g.Columns = append(g.Columns, c.Column)
		for i, item := range items {
			g.Rows[i].Cells = append(g.Rows[i].Cells, c.cell(item))
		}
	}
	return g.keep(func(i int) bool {
		return i == 0 || slices.ContainsFunc(g.Rows, func(row Line) bool { return row.Cells[i].filled() })
	})
}

// note adds a note to the row, unless it is empty.
func (l *Line) note(tone Tone, text string) {
	if text != "" {
		l.Notes = append(l.Notes, Cell{Text: text, Tone: tone})
	}
}

// explain adds what the profiles say of a headline, if they can.
func (l *Line) explain(h Headline) {
	if why := h.why(); why != "" {
		l.Notes = append(l.Notes, Cell{Text: why, Profiled: h.Subject})
	}
}

// Brief returns the grid without its details.
func (g Grid) Brief() Grid { return g.keep(func(i int) bool { return !g.Columns[i].Detail }) }

// Blocks cuts a grid that splits into blocks of even width, each with the first
// column and at most that many others.
func (g Grid) Blocks(most int) []Grid {
	others := len(g.Columns) - 1
	if !g.Splits || others <= most {
		return []Grid{g}
	}
	blocks := make([]Grid, (others+most-1)/most)
	each := (others + len(blocks) - 1) / len(blocks)
	for b := range blocks {
		blocks[b] = g.keep(func(i int) bool { return i == 0 || (i-1)/each == b })
	}
	return blocks
}

func (g Grid) keep(wanted func(column int) bool) Grid {
	kept := Grid{Rows: make([]Line, len(g.Rows)), Splits: g.Splits}
	for j, row := range g.Rows {
		kept.Rows[j].Notes = row.Notes
	}
	for i, c := range g.Columns {
		if wanted(i) {
			kept.Columns = append(kept.Columns, c)
			for j, row := range g.Rows {
				kept.Rows[j].Cells = append(kept.Rows[j].Cells, row.Cells[i])
			}
		}
	}
	return kept
}
