package maze

import (
	"cmp"

	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/maze/internal/branchfree"
	"example.com/hotpath/impl/maze/internal/journal"
	"example.com/hotpath/impl/variant"
)

// lazy writes the board's turns down instead of making them, as package journal
// explains. That makes a cell expensive to read, so each runner remembers the walls it
// has found next to it, until it moves or a square comes within one cell of it.
type lazy struct {
	journal journal.Journal
	runners []mindful
}

// A mindful runner knows some of the walls around it.
type mindful struct {
	at    board.Point
	walls uint16 // a bit for each cell of the 3×3 block that it is the centre of
}

func newLazy(options variant.Options) engine {
	return &lazy{journal: journal.Journal{Rotator: fastestRotation().New(options)}}
}

func (e *lazy) memory(side, runners int) int64 {
	return journal.Memory(side) + e.journal.Rotator.Memory(side) + budget.SizeOf[mindful](int64(runners))
}

func (e *lazy) start(p *Problem) {
	e.journal.Reset(p.Board.Side)
	e.runners = budget.Fit(e.runners, len(p.Runners))
	for i, at := range p.Runners {
		e.runners[i] = mindful{at: at}
	}
}

func (e *lazy) play(b board.Board, answer *Answer, turns int) (over bool) {
	for range turns {
		exit, best := answer.Exit, branchfree.NoKey
		remaining := e.runners[:0]
		for _, r := range e.runners {
			if e.step(b, &r, cmp.Compare(exit.Row, r.at.Row), 0) || e.step(b, &r, 0, cmp.Compare(exit.Col, r.at.Col)) {
				answer.Steps++
			}
			if r.at != exit {
				remaining = append(remaining, r)
				best = min(best, branchfree.KeyOf(exit, r.at))
			}
		}
		if e.runners = remaining; len(remaining) == 0 {
			return true
		}
		s := best.Square()
		e.turn(b, s)
		answer.Exit = s.Turn(exit)
	}
	return false
}

// step moves a runner by the given amount, unless that is nothing or meets a wall.
func (e *lazy) step(b board.Board, r *mindful, down, right int) (moved bool) {
	const centre = 4
	wall := uint16(1) << uint(centre+3*down+right)
	if wall&(r.walls|1<<centre) != 0 {
		return false
	}
	to := board.Point{Row: r.at.Row + down, Col: r.at.Col + right}
	if !e.journal.Empty(b, to) {
		r.walls |= wall
		return false
	}
	*r = mindful{at: to}
	return true
}

func (e *lazy) turn(b board.Board, s board.Square) {
	e.journal.Turn(b, s)
	around := board.Square{Top: s.Top - 1, Left: s.Left - 1, Side: s.Side + 2}
	for i := range e.runners {
		if r := &e.runners[i]; around.Contains(r.at) {
			r.walls = 0
			if s.Contains(r.at) {
				r.at = s.Turn(r.at)
			}
		}
	}
}
