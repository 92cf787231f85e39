package step

import (
	"container/heap"

	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/variant"
)

// byHeap follows the wording of the rule: of the empty neighbours that are nearer
// to the exit, take the nearest, and break ties by direction. A priority queue is
// the usual tool for "best by several keys".
//
// The queue is reused and nothing is allocated, so the time goes to looking at
// four neighbours when only two can help, and to the queue's calls through an
// interface, all to choose between two cells at most.
type byHeap struct {
	queue candidates
}

func newHeap(variant.Options) Stepper {
	return &byHeap{queue: make(candidates, 0, len(directions))}
}

// directions are in order of preference.
var directions = [...]board.Point{{Row: -1}, {Row: 1}, {Col: -1}, {Col: 1}}

func (h *byHeap) Step(b board.Board, exit board.Point, runners []board.Point) ([]board.Point, int) {
	remaining, steps := runners[:0], 0
	for _, runner := range runners {
		h.queue = h.queue[:0]
		current := manhattan(runner, exit)
		for rank, d := range directions {
			to := board.Point{Row: runner.Row + d.Row, Col: runner.Col + d.Col}
			if distance := manhattan(to, exit); distance < current && b.Contains(to) && b.Empty(to) {
				// As heap.Push, without boxing the candidate.
				h.queue = append(h.queue, candidate{to, distance, rank})
				heap.Fix(&h.queue, len(h.queue)-1)
			}
		}
		if len(h.queue) > 0 {
			runner = h.queue[0].cell
			steps++
		}
		if runner != exit {
			remaining = append(remaining, runner)
		}
	}
	return remaining, steps
}

func manhattan(a, b board.Point) int {
	return max(a.Row-b.Row, b.Row-a.Row) + max(a.Col-b.Col, b.Col-a.Col)
}

type candidate struct {
	cell     board.Point
	distance int // to the exit
	rank     int // of its direction
}

// candidates is a heap.Interface with the best candidate on top.
type candidates []candidate

func (q *candidates) Len() int      { return len(*q) }
func (q *candidates) Swap(i, j int) { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *candidates) Push(c any)    { *q = append(*q, c.(candidate)) }

func (q *candidates) Less(i, j int) bool {
	a, b := &(*q)[i], &(*q)[j]
	if a.distance != b.distance {
		return a.distance < b.distance
	}
	return a.rank < b.rank
}

func (q *candidates) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
