package outline

import (
	"math"

	"example.com/hotpath/impl/variant"
)

// edgeGraph makes a graph of the outline's unit edges and searches it
// breadth-first.
//
// An edge joins only its own two ends, so nothing needs doubling, and no
// interior is ever stored or written: the work grows with the outline's length
// and not with the area. What remains is a vertex for every unit of that
// length, and testing each side against every rectangle to find what of it is
// exposed (see border.go).
type edgeGraph struct {
	options variant.Options
	border  border

	vertices        []vertex
	queue           []int32
	character, item int32
}

// A vertex is a point of the outline. Only a corner contact has four neighbours.
type vertex struct {
	neighbours [4]int32
	degree     uint8
	visited    bool
}

// noVertex stands for a vertex that has not been made yet.
const noVertex = -1

func newEdgeGraph(o variant.Options) Solver { return &edgeGraph{options: o} }

func (g *edgeGraph) Solve(p *Problem) (Answer, error) {
	afford := func(stretches int, vertices int64) error {
		const bytesPerVertex = 20 + 4 // and its place in the queue
		need := g.border.bytes(len(p.Rectangles), stretches) + max(vertices, int64(cap(g.vertices)))*bytesPerVertex
		return g.options.Afford("the edge graph", need)
	}
	err := g.border.find(p.Rectangles, func(stretches int) error { return afford(stretches, 0) }, g.options.Progress)
	if err != nil {
		return 0, err
	}
	length := g.border.chainOutline()
	if err := afford(0, length); err != nil {
		return 0, err
	}
	if length > math.MaxInt32 {
		return 0, variant.Decline("the outline has %d unit edges, and the edge graph numbers at most %d", length, math.MaxInt32)
	}
	g.vertices, g.queue = resize(g.vertices, int(length))[:0], resize(g.queue, int(length))[:0]
	for s := &g.border.stretches[0]; ; s = &g.border.stretches[s.next] {
		if g.addEdges(s, p); s.next == 0 {
			return g.search(), nil
		}
	}
}

// addEdges adds the unit edges of a stretch.
func (g *edgeGraph) addEdges(s *stretch, p *Problem) {
	at, step := s.start, unitSteps[s.heading]
	previous := g.corner(s, p)
	for range s.length - 1 {
		at = Point{at.X + step.X, at.Y + step.Y}
		v := g.addVertex(at, p)
		g.link(previous, v)
		previous = v
	}
	g.link(previous, g.corner(&g.border.stretches[s.next], p))
}

// corner returns the vertex at which s starts. Stretches meet only at their
// ends, so no other vertex can be shared.
func (g *edgeGraph) corner(s *stretch, p *Problem) int32 {
	keeper := &g.border.stretches[s.firstFromStart]
	if keeper.vertex == noVertex {
		keeper.vertex = g.addVertex(s.start, p)
	}
	return keeper.vertex
}

func (g *edgeGraph) addVertex(at Point, p *Problem) int32 {
	v := int32(len(g.vertices))
	g.vertices = append(g.vertices, vertex{})
	if at == p.Character {
		g.character = v
	}
	if at == p.Item {
		g.item = v
	}
	return v
}

func (g *edgeGraph) link(a, b int32) {
	u, v := &g.vertices[a], &g.vertices[b]
	u.neighbours[u.degree], v.neighbours[v.degree] = b, a
	u.degree++
	v.degree++
}

// search returns the number of edges from the character to the item.
func (g *edgeGraph) search() Answer {
	vertices, queue := g.vertices, g.queue[:1]
	queue[0], vertices[g.character].visited = g.character, true
	steps := Answer(0)
	for head := 0; head < len(queue) && !vertices[g.item].visited; steps++ {
		for levelEnd := len(queue); head < levelEnd; head++ {
			v := &vertices[queue[head]]
			for _, n := range v.neighbours[:v.degree] {
				if !vertices[n].visited {
					vertices[n].visited = true
					queue = append(queue, n)
				}
			}
		}
	}
	return steps
}
