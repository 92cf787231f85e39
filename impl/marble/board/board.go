// Package board holds the types that the marble's hot paths share.
package board

import "bytes"

// The values of a cell, which are the characters of the input.
const (
	Wall  = '#'
	Floor = '.'
	Hole  = 'O'
	Red   = 'R'
	Blue  = 'B'
)

// A Grid is a valid board. Its Red and Blue cells are where the marbles start,
// and are floor from then on.
type Grid struct {
	Rows, Cols int
	Cells      []byte // row by row
}

// A Pos is a cell's place, counted from 0.
type Pos struct{ Row, Col uint16 }

// Dropped reports whether p stands for a marble that went down the hole. That
// is the zero Pos, a corner of the border, where no marble can be.
func (p Pos) Dropped() bool { return p == Pos{} }

// Index returns p's place among the cells of a board with cols columns.
func (p Pos) Index(cols int) int { return int(p.Row)*cols + int(p.Col) }

// Step returns the cell n steps from p in direction d, or behind it if n < 0.
func (p Pos) Step(d Direction, n int) Pos {
	return Pos{p.Row + uint16(n*steps[d].rows), p.Col + uint16(n*steps[d].cols)}
}

// A State is where both marbles are.
type State struct{ Red, Blue Pos }

// Won reports whether red has dropped and blue has not.
func (s State) Won() bool { return s.Red.Dropped() && !s.Blue.Dropped() }

// Key packs s into a word, which is not zero while a marble is on the board.
func (s State) Key() uint64 {
	return uint64(s.Red.Row) | uint64(s.Red.Col)<<16 | uint64(s.Blue.Row)<<32 | uint64(s.Blue.Col)<<48
}

// Start returns the state before the first tilt.
func (g Grid) Start() State { return State{g.Find(Red), g.Find(Blue)} }

// Find returns the place of the Hole, or where Red or Blue starts.
func (g Grid) Find(cell byte) Pos { return g.Pos(bytes.IndexByte(g.Cells, cell)) }

// Pos returns the place of Cells[index].
func (g Grid) Pos(index int) Pos { return Pos{uint16(index / g.Cols), uint16(index % g.Cols)} }

// A Direction is a way to tilt the board.
type Direction uint8

// The directions, and how many there are.
const (
	Left Direction = iota
	Right
	Up
	Down
	Directions
)

var steps = [Directions]struct{ rows, cols int }{Left: {0, -1}, Right: {0, 1}, Up: {-1, 0}, Down: {1, 0}}

// Letter returns L, R, U or D.
func (d Direction) Letter() byte { return "LRUD"[d] }

// Stride returns how one step in direction d changes a cell's index.
func (d Direction) Stride(cols int) int { return steps[d].rows*cols + steps[d].cols }
