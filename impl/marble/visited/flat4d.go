package visited

import (
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/variant"
)

// flat4D lays the four dimensions out in one array, and keeps it.
//
// Arithmetic replaces the pointers, and one clear replaces the allocations.
// That clear is what remains: a byte for every pair of cells, of which a search
// touches very few.
type flat4D struct {
	number numbering
	seen   []bool
}

func newFlat4D(variant.Options) Set { return new(flat4D) }

func (f *flat4D) Reset(rows, cols int, memory *board.Memory) error {
	f.number = newNumbering(rows, cols)
	if err := board.Resize(memory, account, &f.seen, f.number.states()); err != nil {
		return err
	}
	clear(f.seen)
	return nil
}

func (f *flat4D) Add(fresh, states []board.State) (int, error) {
	added := 0
	for _, s := range states {
		if seen := &f.seen[f.number.of(s)]; !*seen {
			*seen = true
			fresh[added] = s
			added++
		}
	}
	return added, nil
}
