package astar

import (
	"math"

	"example.com/hotpath/impl/marble/board"
)

// never is the distance of a cell from which the hole cannot be reached.
const never = math.MaxInt32

// A bound gives a number of tilts that a state cannot be won in fewer than.
//
// Either the marbles never run into each other, and red needs as many tilts as
// it would alone. Or they do, and then both have to travel to that spot, and red
// on from it. A marble that may stop one cell short whenever it likes could make
// either journey, so both marbles' distances under that rule are bounds too.
type bound struct {
	cols   int
	alone  []int32 // tilts from each cell to the hole, for a lone marble
	helped []int32 // the same, if it may stop one cell short of any wall
	basin  []int32 // the cells from which a lone marble can reach the hole, the hole first
}

func (b *bound) of(s board.State) int32 {
	red, blue := s.Red.Index(b.cols), s.Blue.Index(b.cols)
	return min(b.alone[red], max(b.helped[red], b.helped[blue]))
}

func (b *bound) load(g board.Grid, memory *board.Memory) error {
	for _, buf := range []*[]int32{&b.alone, &b.helped, &b.basin} {
		if err := board.Resize(memory, "its table of distances", buf, int64(len(g.Cells))); err != nil {
			return err
		}
	}
	b.cols = g.Cols
	measure(g, b.helped, b.basin, true)
	b.basin = measure(g, b.alone, b.basin, false)
	return nil
}

// measure searches backwards from the hole. If a marble can stop on a cell, then
// the whole corridor through that cell is one tilt further away. It
// returns the cells that it reached, in the space of queue.
func measure(g board.Grid, distance, queue []int32, mayStopShort bool) []int32 {
	for i := range distance {
		distance[i] = never
	}
	cells, hole := g.Cells, g.Find(board.Hole).Index(g.Cols)
	distance[hole] = 0
	queue = append(queue[:0], int32(hole))
	byWall := func(at, stride int) bool {
		return cells[at+stride] == board.Wall || mayStopShort && cells[at+2*stride] == board.Wall
	}
	for head := 0; head < len(queue); head++ {
		stop := int(queue[head])
		for _, stride := range [...]int{1, g.Cols} {
			if stop != hole && !byWall(stop, stride) && !byWall(stop, -stride) {
				continue
			}
			for _, step := range [...]int{stride, -stride} {
				for at := stop + step; cells[at] != board.Wall && at != hole; at += step {
					if distance[at] == never {
						distance[at] = distance[stop] + 1
						queue = append(queue, int32(at))
					}
				}
			}
		}
	}
	return queue
}
