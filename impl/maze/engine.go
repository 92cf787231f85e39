package maze

import (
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

// budgeted makes a Solver of an engine. It keeps to the memory budget, gives the
// engine a board that it may change, and reports progress.
type budgeted struct {
	options   variant.Options
	newEngine func() engine

	engine        engine
	cells         []byte
	answer        Answer // here, so that passing it to the engine allocates nothing
	side, runners int    // the most of each that the buffers have grown for
}

// cellsPerReport spaces the reports of progress: turns are dearer on larger boards.
const cellsPerReport = 1 << 24

func (s *budgeted) Solve(p *Problem) (Answer, error) {
	if p.Board.Side > s.side || len(p.Runners) > s.runners {
		if err := s.grow(p.Board.Side, len(p.Runners)); err != nil {
			return Answer{}, err
		}
	}
	s.cells = resize(s.cells, len(p.Board.Cells))
	copy(s.cells, p.Board.Cells)
	b := board.Board{Side: p.Board.Side, Cells: s.cells}
	s.answer = Answer{Exit: p.Exit}
	s.engine.start(p)

	batch := p.Turns
	if s.options.Progress != nil {
		batch = max(1, cellsPerReport/(len(b.Cells)+len(p.Runners)))
	}
	for done := 0; ; {
		turns := min(batch, p.Turns-done)
		done += turns
		if s.engine.play(b, &s.answer, turns) || done == p.Turns {
			return s.answer, nil
		}
		s.options.Progress(int64(done), int64(p.Turns))
	}
}

// grow admits a game that is larger in some way than any before it.
func (s *budgeted) grow(side, runners int) error {
	if s.engine == nil {
		s.engine = s.newEngine()
	}
	if err := s.options.Afford("the board with its runners", s.memory(side, runners)); err != nil {
		return err
	}
	s.side, s.runners = max(s.side, side), max(s.runners, runners)
	if s.memory(s.side, s.runners) > s.options.Budget() {
		// The game fits, but not beside what earlier ones left.
		s.engine, s.cells, s.side, s.runners = s.newEngine(), nil, side, runners
	}
	return nil
}

func (s *budgeted) memory(side, runners int) int64 {
	return int64(side)*int64(side) + s.engine.memory(side, runners)
}

// resize returns a slice of length n, in buffer if it fits. Unlike append, it never
// takes more memory than was budgeted for.
func resize[T any](buffer []T, n int) []T {
	if cap(buffer) < n {
		return make([]T, n)
	}
	return buffer[:n]
}
