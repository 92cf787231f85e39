package marble

import (
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/corridor"
	"example.com/hotpath/impl/marble/internal/progress"
	"example.com/hotpath/impl/variant"
)

// corridors searches pairs of corridors, not of cells, and tilts all the states that
// share red's corridor at once. A state costs a bit and no mispredicted branch, so it
// is the one that solves the largest boards. internal/corridor has the details.
type corridors struct {
	search *corridor.Search
}

func newCorridors(options variant.Options, memory *board.Memory) Solver {
	return corridors{corridor.New(memory, &progress.Counter{Report: options.Progress})}
}

func (c corridors) Solve(p *Problem) (Answer, error) {
	if p.Judge == Judge15644 {
		return Answer{}, variant.Decline("it keeps no path, which judge 15644 asks for")
	}
	tilts, err := c.search.Fewest(p.grid(), p.Judge.maxTilts())
	if err != nil {
		return Answer{}, err
	}
	if tilts == 0 {
		tilts = Unsolved
	}
	return Answer{Judge: p.Judge, Tilts: tilts}, nil
}
