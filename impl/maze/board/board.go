// Package board holds the types that the maze's hot paths share.
package board

// A Point is a cell's position. Rows and columns count from 0.
type Point struct {
	Row, Col int
}

// MaxStrength is the strength of the strongest wall.
const MaxStrength = 9

// A Board is a square grid, stored row after row. A cell is 0 if it is empty,
// and otherwise the strength of its wall, at most MaxStrength.
type Board struct {
	Side  int
	Cells []byte
}

// Empty reports whether the cell at p, which must be on the board, has no wall.
func (b Board) Empty(p Point) bool {
	return b.Cells[p.Row*b.Side+p.Col] == 0
}

// Contains reports whether p is on the board.
func (b Board) Contains(p Point) bool {
	return Square{Side: b.Side}.Contains(p)
}

// A Square is a block of Side×Side cells.
type Square struct {
	Top, Left, Side int
}

// Contains reports whether p is in the square.
func (s Square) Contains(p Point) bool {
	return uint(p.Row-s.Top) < uint(s.Side) && uint(p.Col-s.Left) < uint(s.Side)
}

// Turn returns where a clockwise quarter turn of the square takes p, which
// must be in it.
func (s Square) Turn(p Point) Point {
	return Point{Row: s.Top + p.Col - s.Left, Col: s.Left + s.Side - 1 - (p.Row - s.Top)}
}
