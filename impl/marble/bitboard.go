package marble

import (
	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/small"
	"example.com/hotpath/impl/variant"
)

// bitboard keeps the inside of a board of the judge's size in one word, so that a roll
// is a bit scan and not a loop. internal/small has the details.
type bitboard struct {
	memory *board.Memory
	search *small.Search
}

func newBitboard(_ variant.Options, memory *board.Memory) Solver { return &bitboard{memory: memory} }

func (b *bitboard) Solve(p *Problem) (Answer, error) {
	if !p.isSmall() || b.search == nil {
		if err := admitSmall(p, b.memory, &b.search); err != nil {
			return Answer{}, err
		}
	}
	return smallAnswer(p, b.search, b.search.Bitboard(p.grid(), p.Judge.maxTilts())), nil
}

// isSmall reports whether p's inside fits in 8 by 8, as that of every judge's board does.
func (p *Problem) isSmall() bool { return max(p.Rows, p.Cols) <= small.MaxSide }

// admitSmall declines a board that is not small, or allocates a search's buffers.
func admitSmall[Search any](p *Problem, memory *board.Memory, search **Search) error {
	if !p.isSmall() {
		return variant.Decline("it takes sides of at most %d, so that a board's inside fits in 8 by 8", small.MaxSide)
	}
	if err := memory.Claim("the tables", budget.SizeOf[Search](1)); err != nil {
		return err
	}
	*search = new(Search)
	return nil
}

// smallAnswer completes the answer that search has just found.
func smallAnswer(p *Problem, search *small.Search, tilts int) Answer {
	answer := Answer{Judge: p.Judge, Tilts: tilts}
	if p.Judge == Judge15644 && tilts != Unsolved {
		answer.path = search.Retrace(p.grid(), tilts)
	}
	return answer
}
