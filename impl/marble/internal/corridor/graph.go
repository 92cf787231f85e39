package corridor

import (
	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/marble/board"
)

// A node is a corridor's number in its graph.
type node = int32

// hole is the node of a marble that has dropped.
const hole node = 0

// The axes, and the sides of each.
const (
	across, upright = 0, 1
	low, high       = 0, 1 // left or up, and right or down
)

// A corridor is a straight run of floor between two walls, or a wall and the hole.
// A tilt along it leaves a marble in a corridor that crosses it.
type corridor struct {
	end   [2]node // by side: the crossing at that end, or the hole
	short [2]node // and the one before it, where the second of two marbles stops
	axis  uint16
	line  uint16 // its row or column
}

// An edge is a way to leave a corridor: its node, then a bit for stopping short,
// and one for the side.
type edge int32

func (e edge) from() node    { return node(e >> 2) }
func (e edge) isShort() bool { return e&2 != 0 }
func (e edge) side() int     { return int(e & 1) }

// A pair is a state: the marbles' corridors, on the axis of the next tilt. Where
// in them the marbles lie makes no difference, unless they share one.
type pair struct {
	red, blue node
	redIsLow  bool // in a shared corridor
}

// A graph is a board as its corridors.
type graph struct {
	corridors []corridor
	starts    [2]pair // by axis
	mostNodes int     // on one axis

	// The edges into node n are edges[firstEdge[n]:firstEdge[n+1]].
	edges     []edge
	firstEdge []int32

	through [][2]node  // by cell, then axis; a wall has the hole's node
	spans   [][2]int32 // each corridor's first and last cell
}

const graphAccount = "the graph of corridors"

func (g *graph) load(b board.Grid, memory *board.Memory) error {
	// A checkerboard has the most corridors: two for every other cell.
	cells := int64(len(b.Cells))
	if err := budget.Resize(memory, graphAccount, &g.through, cells); err != nil {
		return err
	}
	if err := budget.Resize(memory, graphAccount, &g.spans, cells); err != nil {
		return err
	}
	acrossEnd := g.number(b, across, 1, hole+1)
	nodes := g.number(b, upright, b.Cols, acrossEnd)
	g.mostNodes = int(max(acrossEnd, nodes-acrossEnd))

	if err := budget.Resize(memory, graphAccount, &g.corridors, int64(nodes)); err != nil {
		return err
	}
	g.corridors[hole] = corridor{}
	g.join(b, across, 1, hole+1, acrossEnd)
	g.join(b, upright, b.Cols, acrossEnd, nodes)

	start := b.Start()
	red, blue := start.Red.Index(b.Cols), start.Blue.Index(b.Cols)
	for axis := range g.starts {
		g.starts[axis] = pair{g.through[red][axis], g.through[blue][axis], red < blue}
	}
	return g.reverse(memory)
}

// number gives the corridors of one axis the nodes from next on, and returns the
// first that is left. Walls fall at random, so it takes no branch on them.
func (g *graph) number(b board.Grid, axis, stride int, next node) node {
	through, spans := g.through[:len(b.Cells)], g.spans
	clear(through[:b.Cols])
	for at := b.Cols; at < len(through); at++ {
		// In ASCII, the wall and the hole are the odd ones of the five cells.
		isFloor := node(^b.Cells[at] & 1)
		before := through[at-stride][axis]
		opens := isFloor & oneIf(before == hole)
		n := (before | next&-opens) & -isFloor
		through[at][axis] = n
		spans[next][low], spans[n][high] = int32(at), int32(at)
		next += opens
	}
	return next
}

// join finds where the corridors of one axis lead.
func (g *graph) join(b board.Grid, axis, stride int, from, to node) {
	for n := from; n < to; n++ {
		c, span := &g.corridors[n], g.spans[n]
		row, col := uint32(span[low])/uint32(b.Cols), uint32(span[low])%uint32(b.Cols)
		c.axis, c.line = uint16(axis), uint16([...]uint32{across: row, upright: col}[axis])
		for side, step := range [...]int{low: -stride, high: stride} {
			at := int(span[side])
			c.end[side], c.short[side] = g.through[at][1-axis], g.through[at-step][1-axis]
			if b.Cells[at+step] == board.Hole {
				c.end[side], c.short[side] = hole, hole
			}
		}
	}
}

// reverse sorts the edges by where they lead. A corridor of one cell has no room to
// stop short, and its short edges, which lead to the hole's node, are left out.
func (g *graph) reverse(memory *board.Memory) error {
	nodes := len(g.corridors)
	if err := budget.Resize(memory, graphAccount, &g.firstEdge, int64(nodes+1)); err != nil {
		return err
	}
	if err := budget.Resize(memory, graphAccount, &g.edges, 4*int64(nodes)); err != nil {
		return err
	}
	first := g.firstEdge
	clear(first)
	nowhere := node(nodes) // its edges come last, and are never read
	shortEnd := func(c *corridor, side int) node { return c.short[side] | nowhere&-oneIf(c.short[side] == hole) }
	for n := 1; n < nodes; n++ {
		c := &g.corridors[n]
		first[c.end[low]]++
		first[c.end[high]]++
		first[shortEnd(c, low)]++
		first[shortEnd(c, high)]++
	}
	for n := range nodes {
		first[n+1] += first[n]
	}
	for n := 1; n < nodes; n++ {
		c := &g.corridors[n]
		for kind, to := range [...]node{c.end[low], c.end[high], shortEnd(c, low), shortEnd(c, high)} {
			first[to]--
			g.edges[first[to]] = edge(n<<2 | kind)
		}
	}
	return nil
}

func (g *graph) into(n node) []edge { return g.edges[g.firstEdge[n]:g.firstEdge[n+1]] }

// tilt returns the state after a tilt of p to one side.
func (g *graph) tilt(p pair, side int) pair {
	red, blue := &g.corridors[p.red], &g.corridors[p.blue]
	switch {
	case p.red != p.blue:
		return pair{red.end[side], blue.end[side], red.line < blue.line}
	case p.redIsLow == (side == low):
		return pair{red: red.end[side], blue: red.short[side]}
	default:
		return pair{red: red.short[side], blue: red.end[side]}
	}
}

// oneIf compiles to a flag, not a branch.
func oneIf(condition bool) int32 {
	if condition {
		return 1
	}
	return 0
}
