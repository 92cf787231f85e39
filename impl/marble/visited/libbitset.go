package visited

import (
	"github.com/bits-and-blooms/bitset"

	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/variant"
)

// libBitset is bitSet by way of the usual library, over words that it reuses so
// that a small board clears no more than its own.
//
// The library tests and sets in two calls, with a branch between them that the
// CPU cannot predict.
type libBitset struct {
	number numbering
	words  []uint64
	bits   bitset.BitSet
}

func newLibBitset(variant.Options) Set { return new(libBitset) }

func (l *libBitset) Reset(rows, cols int, memory *board.Memory) error {
	l.number = newNumbering(rows, cols)
	l.bits = bitset.BitSet{} // lets go of words that Resize may replace
	if err := board.Resize(memory, account, &l.words, l.number.words()); err != nil {
		return err
	}
	l.bits.SetBitsetFrom(l.words)
	l.bits.ClearAll()
	return nil
}

func (l *libBitset) Add(fresh, states []board.State) (int, error) {
	added := 0
	for _, s := range states {
		if i := l.number.of(s); !l.bits.Test(i) {
			l.bits.Set(i)
			fresh[added] = s
			added++
		}
	}
	return added, nil
}
