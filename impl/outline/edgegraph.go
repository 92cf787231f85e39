package outline

import (
	"math"

	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/outline/internal/border"
	"example.com/hotpath/impl/variant"
)

// edgeGraph makes a graph of the outline's unit edges and searches it
// breadth-first.
//
// An edge joins only its own two ends, so nothing needs doubling, and no
// interior is ever stored or written: the work grows with the outline's length
// and not with the area. What remains is a vertex for every unit of that
// length, and testing each side against every rectangle to find what of it is
// exposed (package border).
type edgeGraph struct {
	progress func(done, total int64)
	account  *budget.Account
	border   border.Border

	vertices        []vertex
	queue           []int32
	claimed         int64 // for those two
	character, item int32
}

// A vertex is a point of the outline. Only a corner contact has four neighbours.
type vertex struct {
	neighbours [4]int32
	degree     uint8
	visited    bool
}

func newEdgeGraph(o variant.Options) Solver {
	return budget.Keep(o, func(o variant.Options, account *budget.Account) *edgeGraph {
		return &edgeGraph{progress: o.Progress, account: account}
	})
}

func (g *edgeGraph) Solve(p *Problem) (Answer, error) {
	const what = "the edge graph"
	if err := g.border.Find(p.Rectangles, g.account, what, g.progress); err != nil {
		return 0, err
	}
	length := g.border.ChainOutline()
	if err := g.account.Hold(what, &g.claimed, budget.SizeOf[vertex](length)+budget.SizeOf[int32](length)); err != nil {
		return 0, err
	}
	if length > math.MaxInt32 {
		return 0, variant.Decline("the outline has %d unit edges, and the edge graph numbers at most %d", length, math.MaxInt32)
	}
	g.vertices, g.queue = budget.Fit(g.vertices, int(length))[:0], budget.Fit(g.queue, int(length))[:0]
	for s := &g.border.Segments[0]; ; s = &g.border.Segments[s.Next] {
		if g.addEdges(s, p); s.Next == 0 {
			return g.search(), nil
		}
	}
}

// addEdges adds the unit edges of a segment.
func (g *edgeGraph) addEdges(s *border.Segment, p *Problem) {
	at, step := s.Start, s.Step()
	previous := g.corner(s, p)
	for range s.Length - 1 {
		at = Point{X: at.X + step.X, Y: at.Y + step.Y}
		v := g.addVertex(at, p)
		g.link(previous, v)
		previous = v
	}
	g.link(previous, g.corner(&g.border.Segments[s.Next], p))
}

// corner returns the vertex at which s starts. Segments meet only at their
// ends, so no other vertex can be shared.
func (g *edgeGraph) corner(s *border.Segment, p *Problem) int32 {
	first := &g.border.Segments[s.FirstFromStart]
	if first.Vertex == border.NoVertex {
		first.Vertex = g.addVertex(s.Start, p)
	}
	return first.Vertex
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
