package outline

import (
	"math"

	"example.com/hotpath/impl/outline/internal/contact"
	"example.com/hotpath/impl/variant"
)

// doubledGrid is the technique of most published solutions: paint the
// rectangles on a grid and search their edges breadth-first.
//
// On a grid of the points themselves, two edges one unit apart would be
// neighbours and the search would hop between them. Doubling the coordinates
// puts a cell in between. The price is a new grid for each case and a store for
// each cell of each rectangle, so the time grows with the area although the
// answer lies on the border.
type doubledGrid struct {
	options variant.Options
}

func newDoubledGrid(o variant.Options) Solver { return doubledGrid{o} }

type cell uint8

const (
	cellEmpty cell = iota
	cellEdge
	cellInterior
	cellVisited
)

// judgeGridSide holds the judge's coordinates, doubled, and an empty margin.
const judgeGridSide = 101

// cellsPerReport is how many cells are painted between two reports of progress.
const cellsPerReport = 1 << 24

// A grid's cell (1, 1) is the point origin.
type grid struct {
	cells  []cell
	width  int
	origin Point
}

func (s doubledGrid) Solve(p *Problem) (Answer, error) {
	bounds := boundingRect(p.Rectangles)
	width := max(judgeGridSide, 2*int64(bounds.X2-bounds.X1)+3)
	height := max(judgeGridSide, 2*int64(bounds.Y2-bounds.Y1)+3)
	need := int64(math.MaxInt64)
	if width < need/2/height {
		need = width*height + int64(len(p.Rectangles))*contact.TouchingBytesPerRect
	}
	if err := s.options.Afford("the doubled grid", need); err != nil {
		return 0, err
	}
	// The seam between two rectangles that only touch is painted as an edge,
	// and so is the way into a hole that a corner closes.
	if a, b, found := contact.FindTouching(p.Rectangles); found {
		return 0, variant.Decline("rectangles %d and %d touch without overlapping, where the doubled grid can be wrong", a+1, b+1)
	}
	g := grid{cells: make([]cell, width*height), width: int(width), origin: Point{X: bounds.X1, Y: bounds.Y1}}
	painted := 0
	for i, r := range p.Rectangles {
		if painted += g.paint(r); painted >= cellsPerReport && s.options.Progress != nil {
			s.options.Progress(int64(i+1), int64(len(p.Rectangles)))
			painted = 0
		}
	}
	return g.search(g.index(p.Character), g.index(p.Item)) / 2, nil
}

func boundingRect(rects []Rect) Rect {
	b := rects[0]
	for _, r := range rects[1:] {
		b = Rect{X1: min(b.X1, r.X1), Y1: min(b.Y1, r.Y1), X2: max(b.X2, r.X2), Y2: max(b.Y2, r.Y2)}
	}
	return b
}

func (g *grid) index(p Point) int {
	return (2*int(p.Y-g.origin.Y)+1)*g.width + 2*int(p.X-g.origin.X) + 1
}

// paint draws r, where an interior wins over an edge, and returns its area in cells.
func (g *grid) paint(r Rect) int {
	bottom, top := g.index(Point{X: r.X1, Y: r.Y1}), g.index(Point{X: r.X1, Y: r.Y2})
	length := 2*int(r.X2-r.X1) + 1
	for x := range length {
		g.paintEdge(bottom + x)
		g.paintEdge(top + x)
	}
	for start := bottom + g.width; start < top; start += g.width {
		g.paintEdge(start)
		g.paintEdge(start + length - 1)
		interior := g.cells[start+1 : start+length-1]
		for x := range interior {
			interior[x] = cellInterior
		}
	}
	return length * (2*int(r.Y2-r.Y1) + 1)
}

func (g *grid) paintEdge(i int) {
	if g.cells[i] != cellInterior {
		g.cells[i] = cellEdge
	}
}

// search returns the number of steps along edge cells from one cell to another.
func (g *grid) search(from, to int) Answer {
	// The outline is one simple loop here, so no level holds over two cells.
	level, next := make([]int, 0, 2), make([]int, 0, 2)
	level = append(level, from)
	g.cells[from] = cellVisited
	steps := Answer(0)
	for ; len(level) > 0 && g.cells[to] != cellVisited; steps++ {
		for _, at := range level {
			for _, neighbour := range [...]int{at + 1, at + g.width, at - 1, at - g.width} {
				if g.cells[neighbour] == cellEdge {
					g.cells[neighbour] = cellVisited
					next = append(next, neighbour)
				}
			}
		}
		level, next = next, level[:0]
	}
	return steps
}
