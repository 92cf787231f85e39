package marble

import (
	"unsafe"

	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/small"
	"example.com/hotpath/impl/variant"
)

// smallSolver runs one of the searches for boards of the judge's size, which
// internal/small explains.
type smallSolver struct {
	memory *board.Memory
	simd   bool
	search *small.Search
}

func newBitboard(_ variant.Options, memory *board.Memory) Solver {
	return &smallSolver{memory: memory}
}

func newSIMD(_ variant.Options, memory *board.Memory) Solver {
	return &smallSolver{memory: memory, simd: true}
}

func (s *smallSolver) Solve(p *Problem) (answer Answer, err error) {
	if s.search == nil || max(p.Rows, p.Cols) > small.MaxSide {
		if err := s.admit(p); err != nil {
			return Answer{}, err
		}
	}
	answer.Judge = p.Judge
	if s.simd {
		answer.Tilts = s.search.SIMD(p.grid(), p.Judge.maxTilts())
	} else {
		answer.Tilts = s.search.Bitboard(p.grid(), p.Judge.maxTilts())
	}
	if p.Judge == Judge15644 && answer.Tilts != Unsolved {
		answer.path = s.search.Retrace(p.grid(), answer.Tilts)
	}
	return answer, nil
}

// admit declines p, or allocates the search.
func (s *smallSolver) admit(p *Problem) error {
	if max(p.Rows, p.Cols) > small.MaxSide {
		return variant.Decline("it takes sides of at most %d, so that a board's inside fits in 8 by 8", small.MaxSide)
	}
	if s.simd && !small.HasSIMD {
		return variant.Decline("it needs an amd64 CPU with AVX2 and BMI2, and a build without the purego tag")
	}
	if err := s.memory.Claim("the tables", int64(unsafe.Sizeof(*s.search))); err != nil {
		return err
	}
	s.search = new(small.Search)
	return nil
}
