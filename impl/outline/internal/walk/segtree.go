package walk

import (
	"math"
	"math/bits"

	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/outline/internal/plane"
	"example.com/hotpath/impl/outline/internal/radix"
)

// segtree shoots rays in two segment trees, one for each axis. The n² crossings
// and holes of a lattice cost it nothing.
//
// A tree's leaves are the rows between neighbouring coordinates. A box is
// listed in the few nodes that make up its rows, so a ray need search only the
// lists from its row up to the root. That is O(log² n) at worst, but the walk
// moves in small steps: each node links to the next ancestor that lists
// anything, and remembers where its last search ended, which is seldom far
// from where the next one ends. What remains is sorting, and a chain of
// dependent loads for each corner.
type segtree struct {
	terrain
	sorter radix.Sorter
	trees  [2]rowTree // for rays along x and along y
}

// NewSegtree returns the Method that shoots rays in segment trees.
func NewSegtree(account *budget.Account) Method {
	return &segtree{terrain: terrain{account: account}}
}

// segtreeBytes bounds the memory of the index of n boxes of any shape.
func segtreeBytes(n int) int64 {
	const nodeBytes, spanBytes, indexBytes = 16, 8, 4
	nodes, listings := 4*int64(n+1), 2*int64(bits.Len(uint(n)))*int64(n)
	tree := nodes*nodeBytes + listings*indexBytes + int64(n)*(spanBytes+indexBytes)
	return 2*tree + radix.Bytes(2*n)
}

func (s *segtree) index(rects []plane.Rect) error {
	n := len(rects)
	if err := s.hold("the segment tree", n, segtreeBytes(n)); err != nil {
		return err
	}
	s.boxes = plane.WestToEast(&s.sorter, s.boxes, rects)
	for axis := plane.East; axis <= plane.North; axis++ {
		// One sort along an axis orders its own tree and ranks the other's rows.
		along, across := &s.trees[axis], &s.trees[1-axis]
		along.order, across.spans = budget.Fit(along.order, n), budget.Fit(across.spans, n)
		across.rows = plane.RankSpans(&s.sorter, s.boxes, axis, across.spans, along.order) + 1
	}
	for axis := plane.East; axis <= plane.North; axis++ {
		s.trees[axis].build(s.boxes, axis)
	}
	return nil
}

func (s *segtree) walk(w *Walker) (int64, error) { return w.follow(s, s.boxes), nil }

func (s *segtree) blocker(h plane.Heading, on, _, from int32) int32 {
	axis := h % 2
	t := &s.trees[axis]
	row := t.spans[on].Far
	if h == plane.East || h == plane.South {
		row = t.spans[on].Near - 1
	}
	// No box in the row straddles from, so one cut parts every list into the
	// boxes ahead and the boxes behind, whichever way the ray goes.
	cut, backwards := from, int32(h/2)
	if h != axis {
		cut = -from
	}
	nearest, limit := int32(noBox), s.boxes[on].Far(h)
	for i := t.rows + row; i != 0; i = t.nodes[i].above {
		node := &t.nodes[i]
		ahead := node.seek(t.listed, s.boxes, axis, cut) - backwards
		if ahead < node.begin || ahead >= node.end {
			continue
		}
		if b := t.listed[ahead]; s.boxes[b].Near(h) <= limit {
			nearest, limit = b, s.boxes[b].Near(h)
		}
	}
	return nearest
}

// A rowTree is a segment tree in an array: node i has the children 2i and
// 2i+1, and row r, which lies between ranks r and r+1, is node rows+r.
type rowTree struct {
	rows   int32
	spans  []plane.Span // the rows of each box
	order  []int32      // the boxes, as the axis meets them
	nodes  []rowNode
	listed []int32 // the nodes' lists, end to end
}

// A rowNode lists, in order along the axis, boxes that reach all of its rows.
type rowNode struct {
	begin, end int32 // of its list in rowTree.listed
	above      int32 // the nearest ancestor with a list, or 0
	finger     int32 // where the last search ended
}

// cover calls visit for each of the nodes that together make up a span's rows.
func (t *rowTree) cover(s plane.Span, visit func(*rowNode)) {
	for low, high := t.rows+s.Near, t.rows+s.Far; low < high; low, high = (low+1)>>1, high>>1 {
		if low&1 == 1 {
			visit(&t.nodes[low])
		}
		if high&1 == 1 {
			visit(&t.nodes[high-1])
		}
	}
}

func (t *rowTree) build(boxes []plane.Box, axis plane.Heading) {
	t.nodes = budget.Fit(t.nodes, 2*int(t.rows))
	clear(t.nodes)
	for _, s := range t.spans {
		t.cover(s, func(n *rowNode) { n.end++ })
	}
	total := int32(0)
	for i := 1; i < len(t.nodes); i++ {
		node := &t.nodes[i]
		count := node.end
		node.begin, node.end, node.finger = total, total, math.MinInt32
		total += count
		// Lists lie end to end, so the parent's is empty if the next begins with it.
		if node.above = int32(i / 2); t.nodes[i/2].begin == t.nodes[i/2+1].begin {
			node.above = t.nodes[i/2].above
		}
	}
	t.listed = budget.Fit(t.listed, int(total))
	for _, b := range t.order {
		far := boxes[b].Far(axis)
		t.cover(t.spans[b], func(n *rowNode) {
			// A box that ends no later than an earlier one is hidden from both
			// sides. Leaving it out keeps the list in order of far sides too.
			// Until the first search, finger holds the last far side.
			if far > n.finger {
				t.listed[n.end] = b
				n.end, n.finger = n.end+1, far
			}
		})
	}
}

// seek returns the first place in the node's list whose box begins at or after
// cut. It gallops from the finger until it has passed that place, then bisects.
func (n *rowNode) seek(listed []int32, boxes []plane.Box, axis plane.Heading, cut int32) int32 {
	before := func(i int32) bool { return boxes[listed[i]].Near(axis) < cut }
	low := min(max(n.finger, n.begin), n.end)
	high := low
	for stride := int32(1); high < n.end && before(high); stride *= 2 {
		low, high = high+1, min(high+stride, n.end)
	}
	for stride := int32(1); low > n.begin && !before(low-1); stride *= 2 {
		low, high = max(low-stride, n.begin), low-1
	}
	for low < high {
		if middle := low + (high-low)/2; before(middle) {
			low = middle + 1
		} else {
			high = middle
		}
	}
	n.finger = low
	return low
}
