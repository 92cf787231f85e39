package marble

import (
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/lanes"
	"example.com/hotpath/impl/variant"
)

// inLanes plays many sequences of tilts at once, one in each lane of a vector register.
//
// At the judge's size a search has about eight states, and goes at the pace of its
// visited set: a store, then a load that may depend on it, for every state. Ten tilts
// are so few that it is quicker to keep no such set, and to play every sequence that
// still moves a marble. What remains is one chain of latency from tilt to tilt, and the
// branch on whether the first few were enough. internal/lanes has the details.
type inLanes struct {
	memory *board.Memory
	search *lanes.Search
}

func newLanes(_ variant.Options, memory *board.Memory) Solver { return &inLanes{memory: memory} }

func (l *inLanes) Solve(p *Problem) (Answer, error) {
	if !p.Judge.asksOnlyForTenTilts() {
		return Answer{}, variant.Decline("it keeps no path and looks ten tilts ahead, so it cannot answer judge %s", p.Judge)
	}
	if !p.isSmall() || l.search == nil {
		if err := admitSmall(p, l.memory, &l.search); err != nil {
			return Answer{}, err
		}
	}
	tilts, ok := l.search.Fewest(p.Cells, p.Cols)
	if !ok {
		return Answer{}, variant.Decline("it needs an amd64 CPU with AVX2 and BMI2, and a build without the purego tag")
	}
	return Answer{Judge: p.Judge, Tilts: tilts}, nil
}
