package replay

import (
	"fmt"

	"example.com/hotpath/impl/maze"
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/internal/oracle/mazeoracle"
	"example.com/hotpath/internal/scan"
)

// The largest game that is drawn. Its turns are those played, which may be fewer than K.
const (
	mazeSide    = 32
	mazeRunners = 100
	mazeTurns   = 500
)

type mazeScene struct {
	Side int `json:"side"`
}

type mazeState struct {
	Walls   string  `json:"walls"` // a digit for each cell
	Exit    point   `json:"exit"`
	Runners []point `json:"runners"`
	From    []point `json:"from,omitempty"`   // where each runner was before its step
	Square  []int   `json:"square,omitempty"` // its left, top and side
	Turned  bool    `json:"turned,omitempty"` // or else the square is about to turn
}

// Maze shows each turn of a game in two frames: the steps, and the turned square.
func Maze(p *maze.Problem) (Replay, error) {
	if p.Board.Side > mazeSide || len(p.Runners) > mazeRunners {
		return Replay{}, fmt.Errorf("it has N=%d and M=%d, and a replay draws at most N=%d and M=%d", p.Board.Side, len(p.Runners), mazeSide, mazeRunners)
	}
	r := Replay{Problem: "maze", Scene: mazeScene{p.Board.Side}}
	last := mazeoracle.Turn{Board: p.Board, Runners: p.Runners, Exit: p.Exit}
	r.add(fmt.Sprintf("The start: %s, and at most %s.", scan.Plural(len(p.Runners), "runner"), scan.Plural(p.Turns, "turn")), after(last))

	turns, steps := 0, 0
	for turn := range mazeoracle.Play(p) {
		if turns++; turns > mazeTurns {
			return Replay{}, fmt.Errorf("the game lasts over %d turns, the most that a replay draws", mazeTurns)
		}
		steps += turn.Steps
		caption := fmt.Sprintf("Turn %d: %s, %d in all.", turns, scan.Plural(turn.Steps, "step"), steps)
		if left := len(last.Runners) - len(turn.Runners); left > 0 {
			caption += fmt.Sprintf(" The exit takes %s.", scan.Plural(left, "runner"))
		}
		r.add(caption, stepping(last, turn.Square))
		if s := turn.Square; s.Side > 0 {
			r.add(fmt.Sprintf("Turn %d: the %d×%[2]d square at row %d, column %d turns clockwise, and its walls weaken.",
				turns, s.Side, s.Top+1, s.Left+1), after(turn))
		}
		last = turn
	}

	ending := "The turns are used up."
	if len(last.Runners) == 0 {
		ending = "The last runner has left, so nothing turns."
	}
	r.end(fmt.Sprintf("%s %s in all, and the exit is at row %d, column %d.", ending, scan.Plural(steps, "step"), last.Exit.Row+1, last.Exit.Col+1),
		maze.Answer{Steps: int64(steps), Exit: last.Exit}.String())
	return r, nil
}

// after is the picture at the end of a turn.
func after(t mazeoracle.Turn) mazeState {
	walls := make([]byte, len(t.Board.Cells))
	for i, strength := range t.Board.Cells {
		walls[i] = '0' + strength
	}
	state := mazeState{Walls: string(walls), Exit: point{t.Exit.Col, t.Exit.Row}, Square: corner(t.Square), Turned: true}
	for _, at := range t.Runners {
		state.Runners = append(state.Runners, point{at.Col, at.Row})
	}
	return state
}

// stepping is the picture of the steps that follow a turn, with the square that turns next.
func stepping(t mazeoracle.Turn, next board.Square) mazeState {
	state := after(t)
	state.From, state.Runners, state.Square, state.Turned = state.Runners, nil, corner(next), false
	for _, at := range t.Runners {
		to := mazeoracle.Move(t.Board, t.Exit, at)
		state.Runners = append(state.Runners, point{to.Col, to.Row})
	}
	return state
}

func corner(s board.Square) []int {
	if s.Side == 0 {
		return nil
	}
	return []int{s.Left, s.Top, s.Side}
}
