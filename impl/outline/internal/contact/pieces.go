// Package contact finds which rectangles meet, in O(n log n) time however many
// pairs do.
package contact

import (
	"math/bits"

	"example.com/hotpath/impl/outline/internal/plane"
	"example.com/hotpath/impl/outline/internal/radix"
)

// CountPieces returns how many pieces the boxes form, where any contact joins
// two boxes, and the first box that is not in the piece of box 0, if any.
//
// It sweeps from west to east, joining each box to those that the sweep is
// still inside at the same y. Those may be many, so a segment tree over y
// remembers which subtrees are one piece already. A box spoils that for only
// O(log n) nodes, which pays for all later descents.
func CountPieces(boxes []plane.Box) (count, stray int) {
	var sorter radix.Sorter
	spans := make([]plane.Span, len(boxes))
	ranks := plane.RankSpans(&sorter, boxes, plane.North, spans, nil)
	leaves := int32(1) << bits.Len32(uint32(ranks))
	sweep := pieceSweep{pieces: newPieces(len(boxes)), nodes: make([]sweepNode, 2*leaves)}
	for _, pair := range plane.SortedByNear(&sorter, boxes, plane.East) {
		b := pair.Value
		sweep.x, sweep.span = pair.Key, spans[b]
		sweep.current = openBox{b, uint32(boxes[b].Far(plane.East) + sweepOrigin)}
		sweep.insert(1, 0, leaves)
	}
	first := sweep.pieces.find(0)
	for b := len(boxes) - 1; b >= 0; b-- {
		piece := sweep.pieces.find(int32(b))
		if piece == int32(b) {
			count++
		}
		if piece != first {
			stray = b
		}
	}
	return count, stray
}

// sweepOrigin makes every x positive, so that the zero openBox has long ended.
const sweepOrigin = plane.MaxCoordinate + 1

// An openBox is a box that the sweep has entered, and the x at which it ends.
type openBox struct {
	index int32
	until uint32
}

func (b *openBox) keepLonger(other openBox) {
	if other.until > b.until {
		*b = other
	}
}

type sweepNode struct {
	covering openBox // the last to end of the boxes stored at this node
	within   openBox // and of those stored anywhere in its subtree
	mixed    bool    // the subtree's open boxes may be in several pieces
}

type pieceSweep struct {
	pieces pieces
	nodes  []sweepNode

	// The box being inserted, where it begins, and its ranks in y.
	current openBox
	x       int32
	span    plane.Span
}

// insert adds the current box under node i, which holds ranks low to high-1.
func (s *pieceSweep) insert(i, low, high int32) {
	node := &s.nodes[i]
	if s.span.Near <= low && high-1 <= s.span.Far {
		s.joinSubtree(i)
		node.covering.keepLonger(s.current)
	} else {
		s.join(node.covering)
		node.mixed = true
		middle := (low + high) / 2
		if s.span.Near < middle {
			s.insert(2*i, low, middle)
		}
		if s.span.Far >= middle {
			s.insert(2*i+1, middle, high)
		}
	}
	node.within.keepLonger(s.current)
}

func (s *pieceSweep) joinSubtree(i int32) {
	node := &s.nodes[i]
	if !node.mixed {
		s.join(node.within)
		return
	}
	node.mixed = false
	s.join(node.covering)
	s.joinSubtree(2 * i)
	s.joinSubtree(2*i + 1)
}

// join puts the current box in other's piece, unless other has ended.
func (s *pieceSweep) join(other openBox) {
	if other.until >= uint32(s.x+sweepOrigin) {
		s.pieces.union(s.current.index, other.index)
	}
}

// pieces is a union-find forest: each box's parent, or a root's size negated.
type pieces []int32

func newPieces(n int) pieces {
	p := make(pieces, n)
	for i := range p {
		p[i] = -1
	}
	return p
}

func (p pieces) find(b int32) int32 {
	if p[b] < 0 {
		return b
	}
	p[b] = p.find(p[b])
	return p[b]
}

func (p pieces) union(a, b int32) {
	larger, smaller := p.find(a), p.find(b)
	if larger == smaller {
		return
	}
	if p[larger] > p[smaller] {
		larger, smaller = smaller, larger
	}
	p[larger] += p[smaller]
	p[smaller] = larger
}
