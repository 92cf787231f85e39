package outline

import (
	"cmp"
	"slices"

	"example.com/hotpath/impl/variant"
)

// edgeGraph makes a graph of the outline's unit edges and searches it
// breadth-first.
//
// An edge joins only its own two ends, so nothing needs doubling, and no
// interior is ever stored or written: the work grows with the outline's length
// and not with the area. What remains is a vertex for every unit of that
// length, and testing each side against every rectangle to find what of it is
// exposed.
type edgeGraph struct {
	options variant.Options
}

func newEdgeGraph(o variant.Options) Solver { return edgeGraph{o} }

// A stretch is part of a side that has terrain on its left and none on its right.
type stretch struct {
	start   Point
	length  int32
	heading heading
}

// unitSteps is one step along each heading.
var unitSteps = [headings]Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

func (s stretch) end() Point {
	step := unitSteps[s.heading]
	return Point{s.start.X + s.length*step.X, s.start.Y + s.length*step.Y}
}

// A vertex is a point of the outline. Only a corner contact has four neighbours.
type vertex struct {
	neighbours [4]int32
	degree     uint8
	visited    bool
}

// The edge graph's memory. A stretch is in two lists that grow by appending,
// and in a map; a vertex may be in the search's queue.
const (
	edgeBytesPerBox     = 16 + 2*8
	edgeBytesPerStretch = 4*16 + 40
	edgeBytesPerVertex  = 20 + 4
	maxVertices         = 1<<31 - 1
)

func (s edgeGraph) Solve(p *Problem) (Answer, error) {
	if err := s.afford(len(p.Rectangles), 0, 0); err != nil {
		return 0, err
	}
	exposed, err := s.exposedStretches(toBoxes(nil, p.Rectangles))
	if err != nil {
		return 0, err
	}
	loop, length := outerLoop(exposed)
	if err := s.afford(len(p.Rectangles), len(exposed), length); err != nil {
		return 0, err
	}
	if length > maxVertices {
		return 0, variant.Decline("the outline has %d unit edges, and the edge graph numbers at most %d", length, maxVertices)
	}
	g := unitGraph{vertices: make([]vertex, 0, length), corners: make(map[Point]int32, len(loop))}
	for _, st := range loop {
		g.add(st, p)
	}
	return g.search(), nil
}

func (s edgeGraph) afford(boxes, stretches int, vertices int64) error {
	need := int64(boxes)*edgeBytesPerBox + int64(stretches)*edgeBytesPerStretch + vertices*edgeBytesPerVertex
	return s.options.Afford("the edge graph", need)
}

// exposedStretches returns the whole border of the terrain, holes included.
func (s edgeGraph) exposedStretches(boxes []box) ([]stretch, error) {
	const boxesPerReport = 256
	type interval struct{ from, to int32 }
	exposed := make([]stretch, 0, 2*len(boxes))
	hidden := make([]interval, 0, len(boxes))
	for i := range boxes {
		if i%boxesPerReport == boxesPerReport-1 && s.options.Progress != nil {
			s.options.Progress(int64(i), int64(len(boxes)))
		}
		for h := range heading(headings) {
			line, from, end := boxes[i].line(h), boxes[i].near(h), boxes[i].far(h)
			hidden = hidden[:0]
			for j := range boxes {
				// Where sides coincide, the earliest box's stands for them all.
				b := &boxes[j]
				if b.near(h) < end && from < b.far(h) && (b.flanks(h, line) || j < i && b.line(h) == line) {
					hidden = append(hidden, interval{b.near(h), b.far(h)})
				}
			}
			slices.SortFunc(hidden, func(a, b interval) int { return cmp.Compare(a.from, b.from) })
			if err := s.afford(len(boxes), len(exposed)+len(hidden)+1, 0); err != nil {
				return nil, err
			}
			for _, gap := range append(hidden, interval{end, end}) {
				if from < gap.from {
					exposed = append(exposed, stretch{pointAt(h, from, line), gap.from - from, h})
				}
				from = max(from, gap.to)
			}
		}
	}
	return exposed, nil
}

// outerLoop chains the stretches that face the outside, and adds up their lengths.
func outerLoop(exposed []stretch) (loop []stretch, length int64) {
	byStart := func(s stretch, p Point) int {
		return cmp.Or(cmp.Compare(s.start.X, p.X), cmp.Compare(s.start.Y, p.Y))
	}
	slices.SortFunc(exposed, func(s, t stretch) int { return byStart(s, t.start) })
	loop = make([]stretch, 0, len(exposed))
	// The lowest of the leftmost points faces the outside.
	for i := 0; i != 0 || len(loop) == 0; {
		s := exposed[i]
		loop, length = append(loop, s), length+int64(s.length)
		// Two stretches leave a corner contact. The right turn stays outside.
		i, _ = slices.BinarySearchFunc(exposed, s.end(), byStart)
		if i+1 < len(exposed) && exposed[i+1].start == s.end() && exposed[i+1].heading == s.heading.right() {
			i++
		}
	}
	return loop, length
}

// A unitGraph has an edge for each unit edge of the outline.
type unitGraph struct {
	vertices        []vertex
	corners         map[Point]int32 // stretches meet only at their ends
	character, item int32
}

func (g *unitGraph) newVertex(at Point, p *Problem) int32 {
	v := int32(len(g.vertices))
	g.vertices = g.vertices[:v+1]
	if at == p.Character {
		g.character = v
	}
	if at == p.Item {
		g.item = v
	}
	return v
}

func (g *unitGraph) corner(at Point, p *Problem) int32 {
	v, ok := g.corners[at]
	if !ok {
		v = g.newVertex(at, p)
		g.corners[at] = v
	}
	return v
}

func (g *unitGraph) link(a, b int32) {
	u, v := &g.vertices[a], &g.vertices[b]
	u.neighbours[u.degree], v.neighbours[v.degree] = b, a
	u.degree++
	v.degree++
}

// add adds the unit edges of a stretch.
func (g *unitGraph) add(s stretch, p *Problem) {
	at, step := s.start, unitSteps[s.heading]
	previous := g.corner(at, p)
	for range s.length - 1 {
		at = Point{at.X + step.X, at.Y + step.Y}
		v := g.newVertex(at, p)
		g.link(previous, v)
		previous = v
	}
	g.link(previous, g.corner(s.end(), p))
}

// search returns the number of edges from the character to the item.
func (g *unitGraph) search() Answer {
	queue := append(make([]int32, 0, len(g.vertices)), g.character)
	g.vertices[g.character].visited = true
	steps := Answer(0)
	for head := 0; head < len(queue) && !g.vertices[g.item].visited; steps++ {
		for levelEnd := len(queue); head < levelEnd; head++ {
			v := &g.vertices[queue[head]]
			for _, n := range v.neighbours[:v.degree] {
				if !g.vertices[n].visited {
					g.vertices[n].visited = true
					queue = append(queue, n)
				}
			}
		}
	}
	return steps
}
