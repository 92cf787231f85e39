package maze

import (
	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/variant"
)

// An engine keeps a game's runners and plays its turns.
type engine interface {
	// memory returns the most bytes that it holds for games up to this size.
	memory(side, runners int) int64

	start(*Problem)

	// play takes a game on by so many turns, or until the last runner has left.
	play(b board.Board, answer *Answer, turns int) (over bool)
}

// An engineSolver makes a Solver of an engine. It claims the engine's memory, gives it a
// board that it may change, and reports progress.
type engineSolver struct {
	engine   engine
	progress func(done, total int64)

	account       *budget.Account
	claimed       int64
	side, runners int // the most of each that is claimed for

	cells  []byte
	answer Answer // here, so that passing it to the engine allocates nothing
}

// playing returns the builder of a solver that plays with an engine.
func playing(newEngine func(variant.Options) engine) builder {
	return func(options variant.Options, account *budget.Account) Solver {
		return &engineSolver{engine: newEngine(options), progress: options.Progress, account: account}
	}
}

// cellsPerReport spaces the reports of progress: turns cost more on larger boards.
const cellsPerReport = 1 << 24

func (s *engineSolver) Solve(p *Problem) (Answer, error) {
	if p.Board.Side > s.side || len(p.Runners) > s.runners {
		side, runners := max(s.side, p.Board.Side), max(s.runners, len(p.Runners))
		bytes := int64(side)*int64(side) + s.engine.memory(side, runners)
		if err := s.account.Hold("the board with its runners", &s.claimed, bytes); err != nil {
			return Answer{}, err
		}
		s.side, s.runners = side, runners
	}
	s.cells = budget.Fit(s.cells, len(p.Board.Cells))
	copy(s.cells, p.Board.Cells)
	b := board.Board{Side: p.Board.Side, Cells: s.cells}
	s.answer = Answer{Exit: p.Exit}
	s.engine.start(p)

	batch := p.Turns
	if s.progress != nil {
		batch = max(1, cellsPerReport/(len(b.Cells)+len(p.Runners)))
	}
	for done := 0; ; {
		turns := min(batch, p.Turns-done)
		done += turns
		if s.engine.play(b, &s.answer, turns) || done == p.Turns {
			return s.answer, nil
		}
		s.progress(int64(done), int64(p.Turns))
	}
}
