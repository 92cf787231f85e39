package visited

import (
	"unsafe"

	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/variant"
)

// nested4D is visited[redRow][redCol][blueRow][blueCol], as most solutions
// write it.
//
// Go builds that from slices of slices, so a 10×10 board takes 1,111
// allocations before the search starts, and a look-up follows four pointers.
// Nearly all of its time goes to the allocator and the collector.
type nested4D struct {
	seen    [][][][]bool
	claimed int64
}

func newNested4D(variant.Options) Set { return new(nested4D) }

func (n *nested4D) Reset(rows, cols int, memory *board.Memory) error {
	memory.Release(n.claimed)
	n.seen, n.claimed = nil, 0
	r, c := int64(rows), int64(cols)
	bytes := r*c*r*c + (r+r*c+r*c*r)*int64(unsafe.Sizeof(n.seen))
	if err := memory.Claim(account, bytes); err != nil {
		return err
	}
	n.seen, n.claimed = make([][][][]bool, rows), bytes
	for redRow := range n.seen {
		n.seen[redRow] = make([][][]bool, cols)
		for redCol := range cols {
			plane := make([][]bool, rows)
			for blueRow := range plane {
				plane[blueRow] = make([]bool, cols)
			}
			n.seen[redRow][redCol] = plane
		}
	}
	return nil
}

func (n *nested4D) Add(fresh, states []board.State) (int, error) {
	added := 0
	for _, s := range states {
		if seen := &n.seen[s.Red.Row][s.Red.Col][s.Blue.Row][s.Blue.Col]; !*seen {
			*seen = true
			fresh[added] = s
			added++
		}
	}
	return added, nil
}
