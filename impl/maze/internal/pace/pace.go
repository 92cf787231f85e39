// Package pace keeps many runners so that a turn visits only those it can affect.
//
// On most turns most runners are blocked, and a blocked runner stays so until the
// cells next to it change or its direction to the exit does. So it sleeps, and three
// indexes say whom a turn has to wake:
//
//   - A grid of plots finds those near the exit, who choose the square and whose walls
//     it may move.
//   - A list by rows finds those whose row the exit has passed, and one by columns
//     likewise. A sleeper is on the first only if it has an empty cell above or below,
//     and on the second only if it has one beside it. Runners end up in dead ends, so
//     this spares most of them.
//
// Most of the rest pace to and fro in some short corridor as the exit wanders. So each
// carries a picture of the walls around it, and is indexed by where it took that, not
// by where it stands. Pacing then touches neither the board, which would miss the
// cache, nor the indexes.
//
// What remains is the pacing itself, as every step counts towards the answer.
package pace

import (
	"math"

	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/maze/internal/branchfree"
	"example.com/hotpath/impl/maze/rotate"
)

// A Crowd is the runners still on the board. The zero value is ready for Reset. A turn
// is Step, Square and Turn.
type Crowd struct {
	groups []group
	left   int // groups still on the board

	passes passes
	stepLists
	near []int32 // the groups near the exit

	clearing     clearing
	plots        plots
	byRow, byCol bands
	lastReach    int // the distance from the exit to the last square's runner
}

// Memory returns the bytes that a Crowd holds for games up to this size.
func Memory(side, runners int) int64 {
	return budget.SizeOf[group](int64(runners)) + 4*budget.SizeOf[int32](int64(runners+spareIDs)) +
		clearingMemory(side) + plotsMemory(runners) + 2*bandsMemory(side, runners)
}

// Reset starts a game, with every runner awake.
func (c *Crowd) Reset(b board.Board, runners []board.Point) {
	n := len(runners)
	c.groups, c.left, c.lastReach = budget.Fit(c.groups, n), n, 0
	for _, list := range [...]*[]int32{&c.awake, &c.atRim, &c.misfiled, &c.near} {
		*list = budget.Fit(*list, n+spareIDs)[:n]
	}
	if c.passes == nil {
		c.passes = fastestPasses()
	}
	c.clearing.reset(b.Side)
	c.plots.reset(b.Side, n)
	for i, at := range runners {
		g := &c.groups[i]
		*g = group{size: 1, flags: awake}
		g.moveTo(b, at)
		c.awake[i] = int32(i)
		c.plots.add(int32(i), g)
	}
	c.byRow.reset(b.Side, n, func(id int) int16 { return c.groups[id].top })
	c.byCol.reset(b.Side, n, func(id int) int16 { return c.groups[id].left })
}

// Step moves the runners that are awake, puts those that cannot move to sleep, and
// returns the number of steps.
func (c *Crowd) Step(b board.Board, exit board.Point) int {
	steps := c.passes.step(c.groups, &c.stepLists, exit)
	for _, id := range c.atRim {
		g := &c.groups[id]
		g.moveTo(b, g.point())
		if c.plots.refile(id, g) {
			c.merge(id)
		}
	}
	for _, id := range c.misfiled {
		c.list(id, c.groups[id].flags)
		c.merge(id)
	}
	return steps
}

func (c *Crowd) list(id int32, lists flags) {
	g := &c.groups[id]
	c.byRow.file(id, g.top, lists&onRowList != 0)
	c.byCol.file(id, g.left, lists&onColList != 0)
}

// merge adds a group to another on its cell, if its plot has one.
func (c *Crowd) merge(id int32) {
	g := &c.groups[id]
	at := g.point()
	for otherID := range c.plots.neighbours(id) {
		if other := &c.groups[otherID]; other.point() == at && int(other.size)+int(g.size) <= math.MaxUint16 {
			other.size += g.size
			c.remove(id)
			return
		}
	}
}

// remove takes a group out of the game. If it is awake it will find itself walled in.
func (c *Crowd) remove(id int32) {
	c.plots.remove(id)
	c.list(id, 0)
	g := &c.groups[id]
	g.view, g.size, g.flags = 0, 0, g.flags&awake
	c.left--
}

// Square sees off the runners that have reached the exit, and chooses the square. It
// reports false if no runner is left.
func (c *Crowd) Square(exit board.Point) (board.Square, bool) {
	// The last square's runner turned with the exit, so unless it has left it is in reach.
	for reach := c.lastReach; ; reach = 2*reach + viewSide {
		c.near = c.plots.find(c.near[:0], c.groups, exit, reach)
		best, kept := branchfree.NoKey, 0
		for _, id := range c.near {
			at := c.groups[id].point()
			if at == exit {
				c.remove(id)
				continue
			}
			best = min(best, branchfree.KeyOf(exit, at))
			c.near[kept] = id
			kept++
		}
		if c.left == 0 {
			return board.Square{}, false
		}
		if s := best.Square(); s.Side-1 <= reach {
			c.near, c.lastReach = c.near[:kept], s.Side-1
			return s, true
		}
	}
}

// Turn turns the square and the runners in it, and wakes every runner that this may set
// free. The exit is where it was before.
func (c *Crowd) Turn(b board.Board, s board.Square, exit board.Point, rotator rotate.Rotator) {
	wallsMove := !c.clearing.holds(b, s)
	if wallsMove {
		rotator.Rotate(b, s)
	}
	inSight := board.Square{Top: s.Top - viewSide + 1, Left: s.Left - viewSide + 1, Side: s.Side + viewSide - 1}
	for _, id := range c.near {
		g := &c.groups[id]
		switch at := g.point(); {
		case s.Contains(at):
			g.moveTo(b, s.Turn(at))
			c.plots.refile(id, g)
		case wallsMove && inSight.Contains(board.Point{Row: int(g.top), Col: int(g.left)}):
			g.view = look(b, int(g.top), int(g.left))
		default:
			continue
		}
		if g.flags&awake == 0 {
			g.flags |= awake
			c.awake = append(c.awake, id)
		}
	}
	to := s.Turn(exit)
	c.wakeBetween(&c.byRow, rows, exit.Row, to.Row)
	c.wakeBetween(&c.byCol, columns, exit.Col, to.Col)
}

// wakeBetween wakes the listed sleepers whose direction to the exit changes as it goes
// from one line to another.
func (c *Crowd) wakeBetween(list *bands, along axis, from, to int) {
	if from == to {
		return
	}
	first, last := min(from, to), max(from, to)
	for band, end := bandOf(first-viewSide+2), bandOf(last-1); band <= end; band++ {
		c.awake = c.passes.wake(c.groups, c.awake, list.listed(band), along, first, last)
	}
}
