package view

import "slices"

// A Grid is text in rows and columns, which each format draws in its own way.
type Grid struct {
	Columns []Column
	Rows    [][]Cell
}

// A Column heads a cell of each row.
type Column struct {
	Heading string
	Left    bool // it holds words, not figures
	Detail  bool // only a page has room for it
}

// A Cell is a piece of text.
type Cell struct {
	Text    string
	Tone    Tone
	Variant *Variant // if set, Text names it
	Section *Section // if set, Text leads there
}

// A Tone is what a cell means to its reader. A page uses it as a CSS class.
type Tone string

// The tones.
const (
	Plain    Tone = ""
	Strong   Tone = "strong" // the figure to read first
	Faint    Tone = "faint"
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

func figures[T any](heading string, tone Tone, text func(T) string) column[T] {
	return column[T]{Column{Heading: heading}, func(item T) Cell { return Cell{Text: text(item), Tone: tone} }}
}

func (c column[T]) detail() column[T] {
	c.Detail = true
	return c
}

// tabulate gives each item a row, and leaves out the columns with nothing in them.
func tabulate[T any](items []T, columns ...column[T]) Grid {
	g := Grid{Rows: make([][]Cell, len(items))}
	for _, c := range columns {
		g.Columns = append(g.Columns, c.Column)
		for i, item := range items {
			g.Rows[i] = append(g.Rows[i], c.cell(item))
		}
	}
	return g.keep(func(i int) bool {
		return i == 0 || slices.ContainsFunc(g.Rows, func(row []Cell) bool { return row[i].Text != "" })
	})
}

// Brief returns the grid without its details.
func (g Grid) Brief() Grid { return g.keep(func(i int) bool { return !g.Columns[i].Detail }) }

func (g Grid) keep(wanted func(column int) bool) Grid {
	kept := Grid{Rows: make([][]Cell, len(g.Rows))}
	for i, c := range g.Columns {
		if wanted(i) {
			kept.Columns = append(kept.Columns, c)
			for j, row := range g.Rows {
				kept.Rows[j] = append(kept.Rows[j], row[i])
			}
		}
	}
	return kept
}
