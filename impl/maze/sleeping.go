package maze

import (
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/maze/internal/crowd"
	"example.com/hotpath/impl/maze/rotate"
	"example.com/hotpath/impl/variant"
)

// sleeping lets blocked runners sleep, as package crowd explains.
type sleeping struct {
	crowd   crowd.Crowd
	rotator rotate.Rotator
}

func newSleeping(options variant.Options) engine {
	return &sleeping{rotator: fastestRotation().New(options)}
}

func (e *sleeping) memory(side, runners int) int64 {
	return crowd.Memory(side, runners) + e.rotator.Memory(side)
}

func (e *sleeping) start(p *Problem) { e.crowd.Reset(p.Board.Side, p.Runners) }

func (e *sleeping) play(b board.Board, answer *Answer, turns int) (over bool) {
	for range turns {
		answer.Steps += int64(e.crowd.Step(b, answer.Exit))
		if e.crowd.Gone() {
			return true
		}
		s := e.crowd.Turn(answer.Exit)
		e.rotator.Rotate(b, s)
		answer.Exit = s.Turn(answer.Exit)
	}
	return false
}
