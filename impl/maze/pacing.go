package maze

import (
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/maze/internal/pace"
	"example.com/hotpath/impl/maze/rotate"
	"example.com/hotpath/impl/variant"
)

// pacing is for the largest crowds, as package pace explains.
type pacing struct {
	crowd   pace.Crowd
	rotator rotate.Rotator
}

func newPacing(options variant.Options) engine {
	return &pacing{rotator: fastestRotation().New(options)}
}

func (e *pacing) memory(side, runners int) int64 {
	return pace.Memory(side, runners) + e.rotator.Memory(side)
}

func (e *pacing) start(p *Problem) { e.crowd.Reset(p.Board, p.Runners) }

func (e *pacing) play(b board.Board, answer *Answer, turns int) (over bool) {
	for range turns {
		answer.Steps += int64(e.crowd.Step(b, answer.Exit))
		s, ok := e.crowd.Square(answer.Exit)
		if !ok {
			return true
		}
		e.crowd.Turn(b, s, answer.Exit, e.rotator)
		answer.Exit = s.Turn(answer.Exit)
	}
	return false
}
