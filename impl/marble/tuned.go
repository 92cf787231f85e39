package marble

import (
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/corridor"
	"example.com/hotpath/impl/marble/internal/lanes"
	"example.com/hotpath/impl/marble/internal/small"
	"example.com/hotpath/impl/variant"
)

// The crossovers, in cells, as measured on square boards with 20% walls.
const (
	// Past this, a search with no limit costs more than the bounds that shorten it.
	maxCellsWithoutBounds = 24 * 24

	// Past this, clearing a bitset costs more than hashing does.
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
	tableBudget int64
	inLanes     inLanes

	lanes, simd, bitboard, corridors, twoWay, hashed choice
	bitset, stepwise                                 choice // compositions that are not listed
}

// A choice is a solver, and its name if it is one of Solvers.
type choice struct {
	name string
	Solver
}

func newTuned(options variant.Options, memory *board.Memory) Solver {
	t := &tuned{
		tableBudget: options.Budget() / 2,
		inLanes:     inLanes{memory: memory},
		simd:        choice{"simd", newSIMD(options, memory)},
		bitboard:    choice{"bitboard", newBitboard(options, memory)},
		corridors:   choice{"corridors", newCorridors(options, memory)},
		twoWay:      choice{"twoway", newTwoWay(options, memory)},
		hashed:      choice{"hashed", composed("openhash", "table")(options, memory)},
		bitset:      choice{"", composed("bitset", "table")(options, memory)},
		stepwise:    choice{"", composed("openhash", "stepwise")(options, memory)},
	}
	t.lanes = choice{"lanes", &t.inLanes}
	return t
}

func (t *tuned) Solve(p *Problem) (Answer, error) {
	// So short a search would notice two more calls.
	if search := t.inLanes.search; search != nil && suitsLanes(p) {
		tilts, _ := search.Fewest(p.Cells, p.Cols)
		return Answer{Judge: p.Judge, Tilts: tilts}, nil
	}
	return t.choose(p).Solve(p)
}

// Delegate names the variant whose code runs on p, if there is one.
func (t *tuned) Delegate(p *Problem) string { return t.choose(p).name }

func suitsLanes(p *Problem) bool {
	return p.isSmall() && p.Judge.asksOnlyForTenTilts() && lanes.Available
}

func (t *tuned) choose(p *Problem) *choice {
	cells, unlimited := int64(len(p.Cells)), p.Judge == Judge15653
	fits := func(bytesPerCell int64) bool { return cells*bytesPerCell <= t.tableBudget }
	switch {
	case suitsLanes(p):
		return &t.lanes
	case p.isSmall() && small.HasSIMD:
		return &t.simd
	case p.isSmall():
		return &t.bitboard
	case unlimited && cells > maxCellsWithoutBounds && fits(corridor.BytesPerCell):
		return &t.corridors
	case cells <= maxCellsForBitset && fits(cells/8+tableBytesPerCell):
		return &t.bitset
	case unlimited && fits(twoWayBytesPerCell):
		return &t.twoWay
	case cells <= maxCellsForTable && fits(tableBytesPerCell):
		return &t.hashed
	default:
		return &t.stepwise
	}
}
