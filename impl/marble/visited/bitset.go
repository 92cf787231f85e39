package visited

import (
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/variant"
)

// bitSet keeps a bit for each state.
//
// It clears an eighth of what flat4D does, and the bit itself says how far to
// advance the output, so there is no branch to mispredict. It still grows with
// the fourth power of the side: 32 MiB at 128, and 8 GiB at 512.
type bitSet struct {
	number numbering
	words  []uint64
}

func newBitset(variant.Options) Set { return new(bitSet) }

func (b *bitSet) Reset(rows, cols int, memory *board.Memory) error {
	b.number = newNumbering(rows, cols)
	if err := board.Resize(memory, account, &b.words, b.number.words()); err != nil {
		return err
	}
	clear(b.words)
	return nil
}

func (b *bitSet) Add(fresh, states []board.State) (int, error) {
	added := 0
	for _, s := range states {
		i := b.number.of(s)
		word := b.words[i/64]
		b.words[i/64] = word | 1<<(i%64)
		fresh[added] = s
		added += int(^word >> (i % 64) & 1)
	}
	return added, nil
}
