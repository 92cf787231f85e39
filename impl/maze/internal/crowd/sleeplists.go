package crowd

import (
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/maze/internal/branchfree"
)

// An axis picks one of the two lists that a sleeper is on.
type axis int

const (
	byRow axis = iota
	byCol
)

// A node is a sleeping group, or the head of a list. The lists are rings, so
// joining and leaving one take no branch.
type node struct {
	row, col int16
	links    [2]struct{ next, previous int32 } // by axis
}

// sleepLists hold the sleeping groups, on a list for each row and column.
type sleepLists struct {
	nodes []node // the groups' by id, then the heads: row i and column i share one
	heads int
	side  int
}

func (l *sleepLists) reset(side, groups int) {
	if cap(l.nodes) < groups+side {
		l.nodes = make([]node, groups+side)
	}
	l.nodes, l.heads, l.side = l.nodes[:groups+side], groups, side
	for head := groups; head < len(l.nodes); head++ {
		l.empty(byRow, int32(head))
		l.empty(byCol, int32(head))
	}
}

func (l *sleepLists) head(line int) int32 { return int32(l.heads + line) }

func (l *sleepLists) empty(a axis, head int32) {
	link := &l.nodes[head].links[a]
	link.next, link.previous = head, head
}

func (l *sleepLists) add(groups []group) {
	nodes := l.nodes
	for _, g := range groups {
		nodes[g.id].row, nodes[g.id].col = g.row, g.col
		join(nodes, byRow, l.head(int(g.row)), g.id)
		join(nodes, byCol, l.head(int(g.col)), g.id)
	}
}

func join(nodes []node, a axis, head, id int32) {
	first := nodes[head].links[a].next
	nodes[id].links[a].next, nodes[id].links[a].previous = first, head
	nodes[first].links[a].previous, nodes[head].links[a].next = id, id
}

// leave takes a node off one of its lists. Its own links stay as they were.
func leave(nodes []node, a axis, n *node) {
	link := n.links[a]
	nodes[link.previous].links[a].next, nodes[link.next].links[a].previous = link.next, link.previous
}

// wakeNearest returns the Chebyshev distance from the exit to the nearest runner,
// given that of the nearest one awake. It wakes at least every sleeper that is no
// more than one cell further off, which covers the square and the cells round it.
func (l *sleepLists) wakeNearest(awake []group, exit board.Point, nearest int) ([]group, int) {
	nodes := l.nodes
	search := func(row, rowsAway int) {
		head := l.head(row)
		for id := nodes[head].links[byRow].next; id != head; {
			n := &nodes[id]
			if colsAway := branchfree.Abs(int(n.col) - exit.Col); colsAway <= nearest+1 {
				nearest = min(nearest, max(rowsAway, colsAway))
				leave(nodes, byRow, n)
				leave(nodes, byCol, n)
				awake = append(awake, group{n.row, n.col, id})
			}
			id = n.links[byRow].next
		}
	}
	search(exit.Row, 0)
	for away := 1; away <= nearest+1 && away < l.side; away++ {
		if exit.Row-away >= 0 {
			search(exit.Row-away, away)
		}
		if exit.Row+away < l.side {
			search(exit.Row+away, away)
		}
	}
	return awake, nearest
}

// wakeBetween wakes the sleepers whose direction to the exit changes as it moves.
func (l *sleepLists) wakeBetween(awake []group, from, to board.Point) []group {
	awake = l.wakeLines(awake, byRow, from.Row, to.Row)
	return l.wakeLines(awake, byCol, from.Col, to.Col)
}

func (l *sleepLists) wakeLines(awake []group, a axis, from, to int) []group {
	if from == to {
		return awake
	}
	nodes := l.nodes
	a, other := a&1, (a+1)&1 // the masks spare the bounds checks
	for head, last := l.head(min(from, to)), l.head(max(from, to)); head <= last; head++ {
		for id := nodes[head].links[a].next; id != head; {
			n := &nodes[id]
			leave(nodes, other, n)
			awake = append(awake, group{n.row, n.col, id})
			id = n.links[a].next
		}
		l.empty(a, head)
	}
	return awake
}
