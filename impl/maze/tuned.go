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

// Sleeping pays once a crowd is large enough that most of it is far from the exit,
// and the game long enough to win back the setting up. `BenchmarkMazeSolve` has a
// sweep of crowds, in which scanning and sleeping cross.
const (
	minSleepingRunners = 100
	minSleepingTurns   = 32
)

// A chooser is the scanning and the sleeping engine, with one Rotator between them.
type chooser struct {
	scanning composed
	sleeping sleeping
	chosen   engine
}

func newChooser(options variant.Options) engine {
	c := &chooser{scanning: *scanningParts().compose(options)}
	c.sleeping.rotator = c.scanning.rotator
	return c
}

func (c *chooser) memory(side, runners int) int64 {
	return c.scanning.memory(side, runners) + c.sleeping.memory(side, runners) - c.scanning.rotator.Memory(side)
}

func (c *chooser) start(p *Problem) {
	c.chosen = &c.scanning
	if len(p.Runners) >= minSleepingRunners && p.Turns >= minSleepingTurns {
		c.chosen = &c.sleeping
	}
	c.chosen.start(p)
}

func (c *chooser) play(b board.Board, answer *Answer, turns int) (over bool) {
	return c.chosen.play(b, answer, turns)
}
