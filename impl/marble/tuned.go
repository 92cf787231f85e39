package marble

import (
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/small"
	"example.com/hotpath/impl/variant"
)

// The crossovers, in cells, as measured on square boards with 20% walls.
const (
	// Past this, clearing a bitset costs more than hashing does, and a search
	// with no limit costs more than the bounds that shorten it.
	maxCellsForBitset = 44 * 44

	// Past this, a search of ten tilts does not pay back a table of stops.
	maxCellsForTable = 80 * 80
)

// tuned gives each board to the search that is fastest for its size and judge.
type tuned struct {
	small                            smallSolver
	bitset, hashed, stepwise, twoWay Solver
}

func newTuned(options variant.Options, memory *board.Memory) Solver {
	return &tuned{
		small:    smallSolver{memory: memory, simd: small.HasSIMD},
		bitset:   composed("bitset", "table")(options, memory),
		hashed:   composed("openhash", "table")(options, memory),
		stepwise: composed("openhash", "stepwise")(options, memory),
		twoWay:   newTwoWay(options, memory),
	}
}

func (t *tuned) Solve(p *Problem) (Answer, error) {
	switch {
	case max(p.Rows, p.Cols) <= small.MaxSide:
		return t.small.Solve(p)
	case len(p.Cells) <= maxCellsForBitset:
		return t.bitset.Solve(p)
	case p.Judge == Judge15653:
		return t.twoWay.Solve(p)
	case len(p.Cells) <= maxCellsForTable:
		return t.hashed.Solve(p)
	default:
		return t.stepwise.Solve(p)
	}
}
