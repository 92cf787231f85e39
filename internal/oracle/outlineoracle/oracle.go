// Package outlineoracle answers the outline problem slowly, cell by cell, just
// as the rules are worded. It is for small coordinates only.
package outlineoracle

import (
	"slices"

	"example.com/hotpath/impl/outline"
)

// A cell is named by its lower left corner.
type cell = outline.Point

var (
	sideSteps   = []outline.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}
	cornerSteps = []outline.Point{{X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}}
)

func add(p, step outline.Point) outline.Point {
	return outline.Point{X: p.X + step.X, Y: p.Y + step.Y}
}

// A Terrain is the cells that some rectangles cover, and the outside round them.
type Terrain struct {
	low, high cell // the corners of a frame that leaves a margin all round
	covered   map[cell]bool
	outside   map[cell]int
}

// New returns the terrain of one or more proper rectangles.
func New(rects []outline.Rect) *Terrain {
	corner := cell{X: rects[0].X1, Y: rects[0].Y1}
	t := &Terrain{low: corner, high: corner, covered: map[cell]bool{}}
	for _, r := range rects {
		t.low = cell{X: min(t.low.X, r.X1-1), Y: min(t.low.Y, r.Y1-1)}
		t.high = cell{X: max(t.high.X, r.X2), Y: max(t.high.Y, r.Y2)}
		for x := r.X1; x < r.X2; x++ {
			for y := r.Y1; y < r.Y2; y++ {
				t.covered[cell{X: x, Y: y}] = true
			}
		}
	}
	t.outside = spread(t.low, sideSteps, func(_, c cell) bool {
		return !t.covered[c] && t.low.X <= c.X && c.X <= t.high.X && t.low.Y <= c.Y && c.Y <= t.high.Y
	})
	return t
}

// spread returns the fewest allowed steps from start to each place in reach.
func spread(start outline.Point, steps []outline.Point, allowed func(from, to outline.Point) bool) map[outline.Point]int {
	distance := map[outline.Point]int{start: 0}
	for queue := []outline.Point{start}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, step := range steps {
			to := add(from, step)
			if _, seen := distance[to]; !seen && allowed(from, to) {
				distance[to] = distance[from] + 1
				queue = append(queue, to)
			}
		}
	}
	return distance
}

// Joined reports whether two rectangles of the terrain are in one piece.
func (t *Terrain) Joined(a, b outline.Rect) bool {
	_, ok := t.piece(cell{X: a.X1, Y: a.Y1})[cell{X: b.X1, Y: b.Y1}]
	return ok
}

// Pieces counts the terrain's pieces. Cells that share a corner are in one.
func (t *Terrain) Pieces() int {
	count, counted := 0, map[cell]bool{}
	for start := range t.covered {
		if counted[start] {
			continue
		}
		count++
		for c := range t.piece(start) {
			counted[c] = true
		}
	}
	return count
}

func (t *Terrain) piece(start cell) map[cell]int {
	return spread(start, slices.Concat(sideSteps, cornerSteps), func(_, c cell) bool { return t.covered[c] })
}

// isEdge reports whether the unit edge between two neighbouring points parts a
// covered cell from the outside.
func (t *Terrain) isEdge(p, q outline.Point) bool {
	one := cell{X: min(p.X, q.X), Y: min(p.Y, q.Y)}
	other := cell{X: one.X - 1, Y: one.Y}
	if p.Y == q.Y {
		other = cell{X: one.X, Y: one.Y - 1}
	}
	_, oneOutside := t.outside[one]
	_, otherOutside := t.outside[other]
	return t.covered[one] && otherOutside || t.covered[other] && oneOutside
}

// Outline returns the points of the outline, in order of X and then Y.
func (t *Terrain) Outline() []outline.Point {
	var points []outline.Point
	for x := t.low.X; x <= t.high.X; x++ {
		for y := t.low.Y; y <= t.high.Y; y++ {
			p := outline.Point{X: x, Y: y}
			if slices.ContainsFunc(sideSteps, func(step outline.Point) bool { return t.isEdge(p, add(p, step)) }) {
				points = append(points, p)
			}
		}
	}
	return points
}

// Walks returns the length of the shortest walk from a point of the outline to
// each of its points.
func (t *Terrain) Walks(from outline.Point) map[outline.Point]int {
	return spread(from, sideSteps, t.isEdge)
}

// An Edge is a unit edge, from its lower or left end.
type Edge [2]outline.Point

func edge(p, q outline.Point) Edge {
	return Edge{{X: min(p.X, q.X), Y: min(p.Y, q.Y)}, {X: max(p.X, q.X), Y: max(p.Y, q.Y)}}
}

// Edges returns the unit edges of the outline.
func (t *Terrain) Edges() []Edge {
	var edges []Edge
	for _, p := range t.Outline() {
		for _, step := range []outline.Point{{X: 1}, {Y: 1}} {
			if q := add(p, step); t.isEdge(p, q) {
				edges = append(edges, Edge{p, q})
			}
		}
	}
	return edges
}

// Ways returns the points of a shortest walk between two points of the outline, and
// of the other way round: the shortest walk that shares no edge with it. There is
// always one, as an even number of the outline's edges meet at each point.
func (t *Terrain) Ways(from, to outline.Point) (shortest, other []outline.Point) {
	walked := map[Edge]bool{}
	open := func(p, q outline.Point) bool { return t.isEdge(p, q) && !walked[edge(p, q)] }
	walk := func() []outline.Point {
		left, way := spread(to, sideSteps, open), []outline.Point{from}
		for at := from; at != to; way = append(way, at) {
			nearer := func(step outline.Point) bool { return open(at, add(at, step)) && left[add(at, step)] < left[at] }
			next := add(at, sideSteps[slices.IndexFunc(sideSteps, nearer)])
			walked[edge(at, next)], at = true, next
		}
		return way
	}
	return walk(), walk()
}

// Solve returns the answer to a valid problem.
func Solve(p *outline.Problem) outline.Answer {
	return outline.Answer(New(p.Rectangles).Walks(p.Character)[p.Item])
}
