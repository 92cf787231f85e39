// Package small searches boards of the judge's size, whose inside fits in 8×8.
//
// Both of its searches are breadth-first, and alternate between the axes. After
// a tilt left, another changes nothing, and a tilt right ends where it would
// have without the first. So a state has two successors, not four.
package small

import "example.com/hotpath/impl/marble/board"

// MaxSide is the longest side that the searches take, border included.
const MaxSide = 10

// NoWin is what a search returns when no sequence within its limit wins. It
// equals marble.Unsolved.
const NoWin = -1

// A state is a byte for red and, above it, a byte for blue. Each holds the
// marble's cell, 8*row + column counted from inside the border, and flags.
type state = uint16

const (
	cellMask  = 0x3F
	vertical  = 0x40 // the next tilt is up or down
	dropped   = 0x80
	bothBytes = 0x0101
)

// A Search holds the buffers of one search at a time. Its zero value is ready.
type Search struct {
	// seen holds stamp at each state, less its flags, that this search has
	// reached. A new stamp empties it without touching it.
	seen  [cellMask*bothBytes + 1]uint8
	stamp uint8

	// queue has room for every pair of cells, and so for the 64*63 states, the
	// start a second time, and a slot that is written but not kept.
	queue [64 * 64]state

	// stops is SIMD's table: where a lone marble ends up, with its new flags,
	// when it rolls towards lower and towards higher cells.
	stops [2][2 * 64]uint8 //nolint:unused // the assembly uses it
}

// lost stands for every state in which blue has dropped. It has both marbles on
// one cell, so it is no real state, and is marked as seen from the start.
const lost = 0

func (s *Search) forget() {
	if s.stamp++; s.stamp == 0 {
		clear(s.seen[:])
		s.stamp = 1
	}
	s.seen[lost] = s.stamp
}

// Retrace returns the path to the win that the last search found on g, in so
// many tilts. The first state in the queue that leads to another is the
// one that queued it, so the searches need not record parents.
func (s *Search) Retrace(g board.Grid, tilts int) (path board.Path) {
	var b bitboard
	b.load(g)
	var goal state
	for n := range tilts {
		isGoal := func(next state) bool { return next&^(vertical*bothBytes) == goal }
		if n == 0 {
			isGoal = won
		}
		for _, from := range &s.queue {
			low, high := b.tilt(from)
			if isGoal(low) || isGoal(high) {
				path, goal = path.Preceded(n, direction(from, isGoal(high))), from&(cellMask*bothBytes)
				break
			}
		}
	}
	return path
}

func won(s state) bool { return s&(dropped*bothBytes) == dropped }

func direction(from state, towardsHigher bool) board.Direction {
	d := board.Left
	if from&vertical != 0 {
		d = board.Up
	}
	if towardsHigher {
		d++
	}
	return d
}
