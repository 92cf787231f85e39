package visited

import (
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/keyset"
	"example.com/hotpath/impl/variant"
)

// openHash stores only the states that it has seen, as words in a flat table.
//
// Marbles come to rest against walls, so a search reaches a sliver of all pairs
// of cells, and this set's size and reset follow the search, not the board. It
// pays with a probe loop for each state, and by moving every key as it grows.
type openHash struct {
	keys keyset.Set
}

func newOpenHash(variant.Options) Set { return new(openHash) }

func (o *openHash) Reset(_, _ int, memory *board.Memory) error { return o.keys.Reset(memory) }

func (o *openHash) Add(fresh, states []board.State) (int, error) {
	if err := o.keys.Reserve(len(states)); err != nil {
		return 0, err
	}
	for _, s := range states {
		o.keys.Warm(s.Key())
	}
	added := 0
	for _, s := range states {
		if o.keys.Add(s.Key()) {
			fresh[added] = s
			added++
		}
	}
	return added, nil
}
