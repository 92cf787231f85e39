package marble

import (
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/small"
	"example.com/hotpath/impl/variant"
)

// The sizes, in cells, past which a pass over the board stops or starts paying.
const (
	// A search of ten tilts does not grow with the board, but a table does.
	maxCellsForTable = 20 * 20

	// A search with no limit grows faster than the bounds that shorten it.
	maxCellsForBreadthFirst = 22 * 22
)

// tuned gives each board to the search that is fastest for its size and judge.
type tuned struct {
	small                    smallSolver
	tabled, stepwise, twoWay Solver
}

func newTuned(options variant.Options, memory *board.Memory) Solver {
	return &tuned{
		small:    smallSolver{memory: memory, simd: small.HasSIMD},
		tabled:   composed("openhash", "table")(options, memory),
		stepwise: composed("openhash", "stepwise")(options, memory),
		twoWay:   newTwoWay(options, memory),
	}
}

func (t *tuned) Solve(p *Problem) (Answer, error) {
	switch limited := p.Judge != Judge15653; {
	case max(p.Rows, p.Cols) <= small.MaxSide:
		return t.small.Solve(p)
	case limited && len(p.Cells) > maxCellsForTable:
		return t.stepwise.Solve(p)
	case limited || len(p.Cells) <= maxCellsForBreadthFirst:
		return t.tabled.Solve(p)
	default:
		return t.twoWay.Solve(p)
	}
}
