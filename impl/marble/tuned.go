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

// The bytes that a search sets aside for each cell before it starts.
const (
	tableBytesPerCell  = 16
	twoWayBytesPerCell = tableBytesPerCell + 4*4 // and the bound's four lists
)

// tuned gives each board to the search that is fastest for its size and judge,
// of those whose tables leave half of the budget for the states.
type tuned struct {
	tableBudget                      int64
	small                            smallSolver
	bitset, hashed, stepwise, twoWay Solver
}

func newTuned(options variant.Options, memory *board.Memory) Solver {
	return &tuned{
		tableBudget: options.Budget() / 2,
		small:       smallSolver{memory: memory, simd: small.HasSIMD},
		bitset:      composed("bitset", "table")(options, memory),
		hashed:      composed("openhash", "table")(options, memory),
		stepwise:    composed("openhash", "stepwise")(options, memory),
		twoWay:      newTwoWay(options, memory),
	}
}

func (t *tuned) Solve(p *Problem) (Answer, error) {
	if max(p.Rows, p.Cols) <= small.MaxSide {
		return t.small.Solve(p)
	}
	switch cells := int64(len(p.Cells)); {
	case cells <= maxCellsForBitset && cells*cells/8+cells*tableBytesPerCell <= t.tableBudget:
		return t.bitset.Solve(p)
	case p.Judge == Judge15653 && cells*twoWayBytesPerCell <= t.tableBudget:
		return t.twoWay.Solve(p)
	case cells <= maxCellsForTable && cells*tableBytesPerCell <= t.tableBudget:
		return t.hashed.Solve(p)
	default:
		return t.stepwise.Solve(p)
	}
}
