package maze

import (
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/maze/internal/vector"
	"example.com/hotpath/impl/variant"
)

// tuned plays each game with the idea that is fastest at its size.
type tuned struct {
	vectors bool
	large   budgeted
}

func newTuned(options variant.Options) Solver {
	return &tuned{
		vectors: vector.Available(),
		large:   budgeted{options: options, newEngine: func() engine { return newChooser(options) }},
	}
}

func (t *tuned) Solve(p *Problem) (Answer, error) {
	if t.vectors && fitsVectors(p) {
		return playInVectors(p), nil
	}
	return t.large.Solve(p)
}

// The crossovers, which the sweeps of the MazeSolve comparison show. Putting turns
// off pays while the runners are so few that the squares are large. Sleeping pays
// once most of a crowd is far from the exit, in a game long enough to win back the
// setting up.
const (
	lazySide           = 32
	lazySidePerRunner  = 12
	minSleepingRunners = 100
	minSleepingTurns   = 32
)

// A chooser is the engines for larger games, with one Rotator between them.
type chooser struct {
	scanning *composed
	sleeping sleeping
	lazy     lazy
	chosen   engine
}

func newChooser(options variant.Options) engine {
	c := &chooser{scanning: scanningParts().compose(options)}
	c.sleeping.rotator, c.lazy.journal.Rotator = c.scanning.rotator, c.scanning.rotator
	return c
}

func (c *chooser) memory(side, runners int) int64 {
	countedAgain := 2 * c.scanning.rotator.Memory(side)
	return c.scanning.memory(side, runners) + c.sleeping.memory(side, runners) + c.lazy.memory(side, runners) - countedAgain
}

func (c *chooser) start(p *Problem) {
	switch {
	case p.Board.Side >= lazySide+lazySidePerRunner*len(p.Runners):
		c.chosen = &c.lazy
	case len(p.Runners) >= minSleepingRunners && p.Turns >= minSleepingTurns:
		c.chosen = &c.sleeping
	default:
		c.chosen = c.scanning
	}
	c.chosen.start(p)
}

func (c *chooser) play(b board.Board, answer *Answer, turns int) (over bool) {
	return c.chosen.play(b, answer, turns)
}
