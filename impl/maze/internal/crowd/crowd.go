// Package crowd keeps many runners so that a turn visits only those it can affect.
//
// On most turns most runners are blocked, and a blocked runner stays so until the
// cells next to it change or its direction to the exit does. The first takes a
// square that comes within one cell of it. The second takes an exit that reaches,
// leaves or crosses its row or column. So it sleeps on two lists, its row's and its
// column's, and a turn wakes the few lists that it concerns.
//
// What remains is the runners that do move: as the exit wanders to and fro, those
// level with it wake, take a step or two and sleep again, and every step counts
// towards the answer.
package crowd

import (
	"math"
	"slices"
	"unsafe"

	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/maze/internal/branchfree"
)

// A group is the runners that started on one cell, and so never part.
type group struct {
	row, col int16
	id       int32 // its node in the sleepLists
}

func (g group) point() board.Point { return board.Point{Row: int(g.row), Col: int(g.col)} }

type move struct {
	down, right int8
}

// A Crowd is the runners still on the board. The zero value is ready for Reset.
type Crowd struct {
	sizes   []int32 // of each group, by id
	groups  int     // still on the board
	awake   []group
	blocked []group
	moves   []move
	asleep  sleepLists

	// No runner that was awake for the last Step is nearer to the exit than this,
	// by Chebyshev distance.
	nearest int
}

// Memory returns the bytes that a Crowd holds for a game of this size.
func Memory(side, runners int) int64 {
	return int64(runners)*int64(4+2*unsafe.Sizeof(group{})+unsafe.Sizeof(move{})) +
		int64(runners+side)*int64(unsafe.Sizeof(node{}))
}

// Reset starts a game, with every runner awake.
func (c *Crowd) Reset(side int, runners []board.Point) {
	if cap(c.awake) < len(runners) {
		c.sizes, c.moves = make([]int32, len(runners)), make([]move, len(runners))
		c.awake, c.blocked = make([]group, len(runners)), make([]group, len(runners))
	}
	// Sorting brings a cell's runners together. Their sizes then overwrite the cells.
	cells := c.sizes[:len(runners)]
	for i, runner := range runners {
		cells[i] = int32(runner.Row<<16 | runner.Col)
	}
	slices.Sort(cells)
	c.awake, c.sizes = c.awake[:0], c.sizes[:0]
	previous := int32(-1)
	for _, cell := range cells {
		if cell != previous {
			c.awake = append(c.awake, group{row: int16(cell >> 16), col: int16(cell), id: int32(len(c.sizes))})
			c.sizes = append(c.sizes, 0)
		}
		c.sizes[len(c.sizes)-1]++
		previous = cell
	}
	c.groups = len(c.awake)
	c.asleep.reset(side, c.groups)
}

// Gone reports whether every runner has left.
func (c *Crowd) Gone() bool { return c.groups == 0 }

// Step moves the runners that are awake, puts those that cannot move to sleep, and
// returns the number of steps.
func (c *Crowd) Step(b board.Board, exit board.Point) int {
	awake, blocked, moves := c.awake, c.blocked[:len(c.awake)], c.moves[:len(c.awake)]
	chooseMoves(moves, awake, b, exit)
	moving, stuck, steps, nearest := 0, 0, 0, math.MaxInt16
	for i, g := range awake {
		down, right := int(moves[i].down), int(moves[i].right)
		moved := (down | right) & 1
		steps += moved * int(c.sizes[g.id])
		row, col := int(g.row)+down, int(g.col)+right
		distance := max(branchfree.Abs(exit.Row-row), branchfree.Abs(exit.Col-col))
		if distance == 0 {
			c.groups--
			continue
		}
		nearest = min(nearest, distance)
		g.row, g.col = int16(row), int16(col)
		awake[moving], blocked[stuck] = g, g
		moving, stuck = moving+moved, stuck+1-moved
	}
	c.awake, c.nearest = awake[:moving], nearest
	c.asleep.add(blocked[:stuck])
	return steps
}

// chooseMoves chooses by masks, as the branchless Stepper does. It is a loop of its
// own because its reads miss the cache: here nothing waits for one runner's cells,
// not even the address of a store, so the CPU fetches those of many at once.
func chooseMoves(moves []move, groups []group, b board.Board, exit board.Point) {
	for i, g := range groups {
		cell := int(g.row)*b.Side + int(g.col)
		down, right := branchfree.Sign(exit.Row-int(g.row)), branchfree.Sign(exit.Col-int(g.col))
		down &= branchfree.MaskIfZero(b.Cells[cell+down*b.Side])
		right &= branchfree.MaskIfZero(b.Cells[cell+right]) & (down&1 - 1)
		moves[i] = move{int8(down), int8(right)}
	}
}

// Turn follows a Step that left someone on the board. It chooses the square, turns
// the runners in it, and wakes every runner that the turn may set free.
func (c *Crowd) Turn(exit board.Point) board.Square {
	var distance int
	c.awake, distance = c.asleep.wakeNearest(c.awake, exit, c.nearest)

	// Only the nearest runners can choose the square, or be in it.
	reach := board.Square{Top: exit.Row - distance, Left: exit.Col - distance, Side: 2*distance + 1}
	near := gather(c.awake, reach)
	best := branchfree.NoKey
	for _, g := range near {
		best = min(best, branchfree.KeyOf(exit, g.point()))
	}
	s := best.Square()
	for i, g := range near {
		if s.Contains(g.point()) {
			to := s.Turn(g.point())
			near[i].row, near[i].col = int16(to.Row), int16(to.Col)
		}
	}
	c.awake = c.asleep.wakeBetween(c.awake, exit, s.Turn(exit))
	return s
}

// gather moves the groups that are in s to the front, and returns them.
func gather(groups []group, s board.Square) []group {
	found := 0
	for i, g := range groups {
		// One test, rarely true, is easier to predict than one for each axis.
		if max(uint(int(g.row)-s.Top), uint(int(g.col)-s.Left)) < uint(s.Side) {
			groups[i], groups[found] = groups[found], g
			found++
		}
	}
	return groups[:found]
}
