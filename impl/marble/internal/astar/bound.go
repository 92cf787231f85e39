package astar

import (
	"math"

	"example.com/hotpath/impl/marble/board"
)

// never is the distance of a cell from which the goal cannot be reached.
const never = math.MaxInt32

// A bound gives a number of tilts that a state cannot be won in fewer than.
//
// Either the marbles never run into each other, and red needs as many tilts as
// it would alone. Or they do, and then both have to travel to that spot, and red
// on from it. A marble that may stop one cell short whenever it likes could make
// either journey, so both marbles' distances under that rule are bounds too.
type bound struct {
	grid board.Grid
	hole int

	// Tilts from each cell to the goal, for a lone marble, and for red and blue
	// if they may stop short.
	alone, red, blue []int32

	basin []int32 // the cells from which a lone marble can reach the hole, the hole first
}

func (b *bound) of(s board.State) int32 {
	red, blue := s.Red.Index(b.grid.Cols), s.Blue.Index(b.grid.Cols)
	return min(b.alone[red], max(b.red[red], b.blue[blue]))
}

func (b *bound) inBasin(p board.Pos) bool { return b.alone[p.Index(b.grid.Cols)] != never }

// load makes the hole of g the goal.
func (b *bound) load(g board.Grid, memory *board.Memory) error {
	for _, buf := range []*[]int32{&b.alone, &b.red, &b.blue, &b.basin} {
		if err := board.Resize(memory, "the table of distances", buf, int64(len(g.Cells))); err != nil {
			return err
		}
	}
	b.grid, b.hole = g, g.Find(board.Hole).Index(g.Cols)
	forget(b.red)
	b.spread(b.red, reach(b.red, b.basin[:0], b.hole, 0), true)
	copy(b.blue, b.red)
	forget(b.alone)
	b.basin = b.spread(b.alone, reach(b.alone, b.basin[:0], b.hole, 0), false)
	return nil
}

// aimAt makes the nearest of some states the goal, and forgets the basin.
func (b *bound) aimAt(goals []board.State) {
	forget(b.alone)
	b.basin = b.basin[:0]
	measure := func(distance []int32, marble func(board.State) board.Pos) {
		forget(distance)
		queue := b.basin
		for _, s := range goals {
			queue = reach(distance, queue, marble(s).Index(b.grid.Cols), 0)
		}
		b.spread(distance, queue, true)
	}
	measure(b.red, func(s board.State) board.Pos { return s.Red })
	measure(b.blue, func(s board.State) board.Pos { return s.Blue })
}

func forget(distance []int32) {
	for i := range distance {
		distance[i] = never
	}
}

func reach(distance, queue []int32, cell int, tilts int32) []int32 {
	if distance[cell] != never {
		return queue
	}
	distance[cell] = tilts
	return append(queue, int32(cell))
}

// spread searches backwards from the queued cells, and returns all that it
// reached. If a marble can stop on a cell, then the whole corridor through that
// cell is one tilt further away.
func (b *bound) spread(distance, queue []int32, mayStopShort bool) []int32 {
	cells := b.grid.Cells
	byWall := func(at, stride int) bool {
		return cells[at+stride] == board.Wall || mayStopShort && cells[at+2*stride] == board.Wall
	}
	for head := 0; head < len(queue); head++ {
		stop := int(queue[head])
		for _, stride := range [...]int{1, b.grid.Cols} {
			if stop != b.hole && !byWall(stop, stride) && !byWall(stop, -stride) {
				continue
			}
			for _, step := range [...]int{stride, -stride} {
				for at := stop + step; cells[at] != board.Wall && at != b.hole; at += step {
					queue = reach(distance, queue, at, distance[stop]+1)
				}
			}
		}
	}
	return queue
}
