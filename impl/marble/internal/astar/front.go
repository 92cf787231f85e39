package astar

import (
	"slices"

	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/keyset"
)

const queueAccount = "its queue"

// A front is one end of a two-way breadth-first search.
type front struct {
	memory *board.Memory
	seen   keyset.Set
	depth  int
	level  []node // the states first seen at this depth
	above  []node // and at the one before
}

func (f *front) reset(memory *board.Memory) error {
	f.memory, f.depth, f.level = memory, 0, f.level[:0]
	return f.seen.Reset(memory)
}

// descend starts an empty level, and returns the one before it.
func (f *front) descend() []node {
	f.depth++
	f.level, f.above = f.above[:0], f.level
	return f.above
}

// add puts n on this level, unless its state has been seen.
func (f *front) add(n node) error {
	if err := f.seen.Reserve(1); err != nil || !f.seen.Add(n.state.Key()) {
		return err
	}
	return f.queue(n)
}

func (f *front) queue(n node) error {
	if err := board.Reserve(f.memory, queueAccount, &f.level, 1); err != nil {
		return err
	}
	f.level = append(f.level, n)
	return nil
}

// touches reports whether other has seen a state on this level.
func (f *front) touches(other *front) bool {
	return slices.ContainsFunc(f.level, func(n node) bool { return other.seen.Has(n.state.Key()) })
}
