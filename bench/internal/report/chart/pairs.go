package chart

import (
	"fmt"

	"example.com/hotpath/bench/internal/report/view"
)

// The measures of a picture. Each half has a square of 5 by 5 cells to draw in.
const (
	pictureWidth, pictureHeight = 290.0, 156.0
	cellSize                    = 18.0
)

// A sketch draws what one variant does, and says it in two short lines.
type sketch struct {
	draw         func(pad)
	does, detail string
}

// sketches shows the built-in suite's pairs, by view.Pair.Key.
var sketches = map[string][2]sketch{
	"MarbleVisited/nested4d/bitset": {
		{drawNested, "slices of slices,", "made for each search"}, {drawBits, "one bit for each state,", "cleared and reused"},
	},
	"MazeStep/heap/direct": {
		{drawQueue, "tries all four moves,", "ranks them in a queue"}, {drawChoice, "tests the two moves", "towards the exit"},
	},
	"MazeRotate/copy/inplace": {
		{drawCopy, "turns into a new board,", "then copies it back"}, {drawCycle, "moves four cells", "round at a time"},
	},
	"OutlineSolve/baseline/plain": {
		{drawGrid, "paints every cell,", "then walks the edge"}, {drawGraph, "walks the outline,", "and paints nothing"},
	},
}

// Pictures draws what the two variants do differently in each built-in pair of a panel.
func Pictures(p view.Panel) []*Chart {
	pairs, _ := p.Subject.(view.Pairs)
	var all []*Chart
	for _, pair := range pairs {
		halves, ok := sketches[pair.Key()]
		if !ok {
			continue
		}
		c := &Chart{Title: fmt.Sprintf("What %s and %s do", pair.Against.Impl, pair.Subject.Impl), width: pictureWidth, height: pictureHeight}
		for i, row := range []*view.Row{pair.Against, pair.Subject} {
			middle := pictureWidth * (0.25 + 0.5*float64(i))
			c.centred(strong, point{middle, margin}, row.Impl)
			halves[i].draw(pad{c, point{middle - 2.5*cellSize, lineStep}, Colour(row.Variant.Style)})
			c.centred(muted, point{middle, pictureHeight - margin - keyStep}, halves[i].does)
			c.centred(muted, point{middle, pictureHeight - margin}, halves[i].detail)
		}
		all = append(all, c)
	}
	return all
}

// A pad is half of a picture, measured in cells.
type pad struct {
	*Chart
	corner point
	ink    string
}

func (p pad) at(x, y float64) point { return point{p.corner.x + x*cellSize, p.corner.y + y*cellSize} }

// line goes through points that are given as x, y, x, y and so on.
func (p pad) line(ink string, thickness float64, xy ...float64) {
	var points []point
	for i := 0; i < len(xy); i += 2 {
		points = append(points, p.at(xy[i], xy[i+1]))
	}
	p.stroke(ink, thickness, points...)
}

// arrow is level or upright.
func (p pad) arrow(ink string, x, y, dx, dy float64) {
	const head = 0.3
	length := max(dx, -dx, dy, -dy)
	ux, uy := head*dx/length, head*dy/length
	x, y = x+dx, y+dy
	p.line(ink, 1.5, x-dx, y-dy, x-ux, y-uy)
	p.fill(ink, p.at(x, y), p.at(x-ux-0.7*uy, y-uy-0.7*ux), p.at(x-ux+0.7*uy, y-uy+0.7*ux))
}

func (p pad) shade(ink string, x, y, w, h float64) { p.box(ink, p.at(x, y), p.at(x+w, y+h)) }

// cells rules so many columns and rows of squares of a size.
func (p pad) cells(x, y float64, columns, rows int, size float64) {
	for i := range columns + 1 {
		p.line(muted, 0.5, x+float64(i)*size, y, x+float64(i)*size, y+float64(rows)*size)
	}
	for i := range rows + 1 {
		p.line(muted, 0.5, x, y+float64(i)*size, x+float64(columns)*size, y+float64(i)*size)
	}
}

func drawNested(p pad) {
	slice := func(x, y float64, length int) {
		p.shade(p.ink+washed, x, y, 0.5*float64(length), 0.5)
		p.cells(x, y, length, 1, 0.5)
	}
	slice(-0.5, 2.25, 2)
	for _, y := range []float64{1, 3.5} {
		slice(1.5, y, 2)
		p.line(p.ink, 1, 0.5, 2.5, 1.5, y+0.25)
		for _, leaf := range []float64{y - 0.65, y + 0.65} {
			slice(3.5, leaf, 4)
			p.line(p.ink, 1, 2.5, y+0.25, 3.5, leaf+0.25)
		}
	}
}

func drawBits(p pad) {
	for _, bit := range []float64{1, 4, 5, 9} {
		p.shade(p.ink, -0.5+0.5*bit, 2.25, 0.5, 0.5)
	}
	p.cells(-0.5, 2.25, 12, 1, 0.5)
}

// drawRunner draws a runner in the middle of a board, with the exit up and to the right.
func drawRunner(p pad, x, y float64) {
	p.shade(muted+washed, x+2, y, 1, 1)
	p.cells(x, y, 3, 3, 1)
	p.shade(p.ink, x+1.3, y+1.3, 0.4, 0.4)
	p.arrow(p.ink, x+1.5, y+1.2, 0, -0.9)
	p.arrow(p.ink, x+1.8, y+1.5, 0.9, 0)
}

func drawQueue(p pad) {
	drawRunner(p, -0.8, 1)
	p.arrow(p.ink, 0.7, 2.8, 0, 0.9)
	p.arrow(p.ink, 0.4, 2.5, -0.9, 0)
	p.arrow(muted, 2.5, 2.5, 1, 0)
	p.shade(p.ink+washed, 3.8, 2, 2, 1)
	p.cells(3.8, 2, 2, 1, 1)
}

func drawChoice(p pad) { drawRunner(p, 1, 1) }

func drawCopy(p pad) {
	p.shade(p.ink+washed, -0.8, 1.3, 2.4, 0.8)
	p.cells(-0.8, 1.3, 3, 3, 0.8)
	p.shade(p.ink+washed, 5, 1.3, 0.8, 2.4)
	p.cells(3.4, 1.3, 3, 3, 0.8)
	p.arrow(p.ink, 1.9, 2.1, 1.2, 0)
	p.arrow(p.ink, 3.1, 2.9, -1.2, 0)
}

func drawCycle(p pad) {
	for _, side := range [][4]float64{{0.5, 0.5, 1, 0}, {3.5, 0.5, 0, 1}, {3.5, 3.5, -1, 0}, {0.5, 3.5, 0, -1}} {
		x, y, dx, dy := side[0], side[1], side[2], side[3]
		p.shade(p.ink+washed, x, y, 1, 1)
		p.arrow(p.ink, x+0.5+0.6*dx, y+0.5+0.6*dy, 1.8*dx, 1.8*dy)
	}
	p.cells(0.5, 0.5, 4, 4, 1)
}

// outline is that of two rectangles that overlap, closed.
var outline = []float64{0.5, 0.5, 3, 0.5, 3, 2, 4.5, 2, 4.5, 4.5, 2, 4.5, 2, 3, 0.5, 3, 0.5, 0.5}

func drawGrid(p pad) {
	p.shade(p.ink+washed, 0.5, 0.5, 2.5, 2.5)
	p.shade(p.ink+washed, 2, 2, 2.5, 2.5)
	p.cells(0, 0, 10, 10, 0.5)
	p.line(p.ink, 1.5, outline...)
}

func drawGraph(p pad) {
	p.line(p.ink, 1.5, outline...)
	for i := 2; i < len(outline); i += 2 {
		p.shade(p.ink, outline[i]-0.17, outline[i+1]-0.17, 0.34, 0.34)
	}
}
