package corridor

import (
	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/marble/board"
)

// A column is blue's corridor, as the visited set numbers it.
type column = uint32

// The first columns of each axis are no corridor's.
const (
	dropped     = iota // blue is in the hole; also stands for "no column yet"
	sharedLow          // blue is in red's corridor, on its low side
	sharedHigh         // or on its high side
	firstColumn        // the first that is a corridor
)

// A move is where a tilt takes blue, and its bound there.
type move struct {
	to    column
	least int32
}

// columns numbers the corridors of each axis in the order in which blue comes to
// them. A marble ever rests in under half of all corridors, and a search stays near
// its start, so the visited set's rows are short, and their pages well filled.
type columns struct {
	graph  *graph
	of     []column     // by node
	nodes  [2][]node    // by axis and column
	moves  [2][2][]move // by axis, side and column
	linked [2]int       // how many of each axis's columns have their moves
}

func (c *columns) load(g *graph, memory *board.Memory) error {
	const account = "the table of moves"
	c.graph = g
	if err := budget.Resize(memory, account, &c.of, int64(len(g.corridors))); err != nil {
		return err
	}
	clear(c.of)
	most := int64(firstColumn + g.mostNodes)
	for axis := range c.nodes {
		if err := budget.Resize(memory, account, &c.nodes[axis], most); err != nil {
			return err
		}
		c.nodes[axis] = c.nodes[axis][:firstColumn]
		for side := range c.moves[axis] {
			if err := budget.Resize(memory, account, &c.moves[axis][side], most); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *columns) reset() {
	for axis, nodes := range c.nodes {
		for _, n := range nodes[firstColumn:] {
			c.of[n] = dropped
		}
		c.nodes[axis], c.linked[axis] = nodes[:firstColumn], firstColumn
	}
}

// number returns the column of n, and gives it one if it has none.
func (c *columns) number(n node) column {
	if c.of[n] == dropped && n != hole {
		nodes := &c.nodes[c.graph.corridors[n].axis]
		c.of[n], *nodes = column(len(*nodes)), append(*nodes, n)
	}
	return c.of[n]
}

// link gives every column that is numbered so far its moves, which numbers those of
// the next tilt.
func (c *columns) link(helped []int32) {
	for axis, nodes := range c.nodes { // a copy, without those that are numbered here
		for i := c.linked[axis]; i < len(nodes); i++ {
			for side, end := range c.graph.corridors[nodes[i]].end {
				m := move{c.number(end), helped[end]}
				if end == hole {
					m.least = never + 1 // worse than being stuck, which red may not mind
				}
				c.moves[axis][side][i] = m
			}
		}
		c.linked[axis] = len(nodes)
	}
}
