package marble

import (
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/small"
	"example.com/hotpath/impl/variant"
)

// simd finds every cell's stops at once in AVX2, and then searches with no branch to
// mispredict but its last. What remains is latency: each state waits for the visited
// test of those before it. internal/small has the details.
type simd struct {
	memory *board.Memory
	search *small.Search
}

func newSIMD(_ variant.Options, memory *board.Memory) Solver { return &simd{memory: memory} }

func (s *simd) Solve(p *Problem) (Answer, error) {
	if !p.isSmall() || s.search == nil {
		if err := admitSmall(p, s.memory, &s.search); err != nil {
			return Answer{}, err
		}
	}
	tilts, ok := s.search.SIMD(p.Cells, p.Cols, p.Judge.maxTilts())
	if !ok {
		return Answer{}, variant.Decline("it needs an amd64 CPU with AVX2, BMI2 and LZCNT, and a build without the purego tag")
	}
	return smallAnswer(p, s.search, tilts), nil
}
