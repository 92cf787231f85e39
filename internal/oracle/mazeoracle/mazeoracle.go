// Package mazeoracle plays the maze by the letter of its rules, as slowly as that
// takes. It shares types with the variants that it judges, and no logic.
package mazeoracle

import (
	"iter"
	"slices"

	"example.com/hotpath/impl/maze"
	"example.com/hotpath/impl/maze/board"
)

// Solve plays a whole game.
func Solve(p *maze.Problem) maze.Answer {
	var answer maze.Answer
	for turn := range Play(p) {
		answer.Steps += int64(turn.Steps)
		answer.Exit = turn.Exit
	}
	return answer
}

// A Turn is what happens in one turn of a game, and how it leaves the board.
type Turn struct {
	Steps  int
	Square board.Square // zero if the last runner has left

	Board   board.Board
	Runners []board.Point
	Exit    board.Point
}

// Play yields the turns of a game.
func Play(p *maze.Problem) iter.Seq[Turn] {
	return func(yield func(Turn) bool) {
		t := Turn{Board: p.Board, Runners: p.Runners, Exit: p.Exit}
		for range p.Turns {
			t.Runners, t.Steps = Step(t.Board, t.Exit, t.Runners)
			if len(t.Runners) == 0 {
				t.Square = board.Square{}
				yield(t)
				return
			}
			t.Square = Square(t.Board.Side, t.Exit, t.Runners)
			t.Board, t.Exit = Rotate(t.Board, t.Square), carry(t.Square, t.Exit)
			for i, runner := range t.Runners {
				t.Runners[i] = carry(t.Square, runner)
			}
			if !yield(t) {
				return
			}
		}
	}
}

// Step returns the runners that remain after each has moved, and how many moved.
func Step(b board.Board, exit board.Point, runners []board.Point) (remaining []board.Point, steps int) {
	for _, from := range runners {
		to := Move(b, exit, from)
		if to != from {
			steps++
		}
		if to != exit {
			remaining = append(remaining, to)
		}
	}
	return remaining, steps
}

// Move returns where one runner steps to, which is where it stands if it is blocked.
func Move(b board.Board, exit, at board.Point) board.Point {
	verticalFirst := []board.Point{
		{Row: at.Row + 1, Col: at.Col}, {Row: at.Row - 1, Col: at.Col},
		{Row: at.Row, Col: at.Col + 1}, {Row: at.Row, Col: at.Col - 1},
	}
	for _, to := range verticalFirst {
		if holds(board.Square{Side: b.Side}, to) && b.Cells[to.Row*b.Side+to.Col] == 0 &&
			distance(to, exit) < distance(at, exit) {
			return to
		}
	}
	return at
}

// Square returns the first square, by side, top and left, that holds the exit and
// a runner. It tries every square that holds the exit.
func Square(boardSide int, exit board.Point, runners []board.Point) board.Square {
	for side := 1; side <= boardSide; side++ {
		for top := max(0, exit.Row-side+1); top <= exit.Row && top+side <= boardSide; top++ {
			for left := max(0, exit.Col-side+1); left <= exit.Col && left+side <= boardSide; left++ {
				s := board.Square{Top: top, Left: left, Side: side}
				for _, runner := range runners {
					if holds(s, runner) {
						return s
					}
				}
			}
		}
	}
	panic("mazeoracle: no runner is on the board")
}

// Rotate returns a new board, with the square turned and its walls weakened.
func Rotate(b board.Board, s board.Square) board.Board {
	cells := slices.Clone(b.Cells)
	for row := s.Top; row < s.Top+s.Side; row++ {
		for col := s.Left; col < s.Left+s.Side; col++ {
			strength := b.Cells[row*b.Side+col]
			if strength > 0 {
				strength--
			}
			to := carry(s, board.Point{Row: row, Col: col})
			cells[to.Row*b.Side+to.Col] = strength
		}
	}
	return board.Board{Side: b.Side, Cells: cells}
}

// carry returns where the turning square takes a point. Seen from the centre, a
// clockwise turn takes right to down, and down to left. Lengths are doubled, as
// the centre may lie between cells.
func carry(s board.Square, p board.Point) board.Point {
	if !holds(s, p) {
		return p
	}
	centreRow, centreCol := 2*s.Top+s.Side-1, 2*s.Left+s.Side-1
	down, right := 2*p.Row-centreRow, 2*p.Col-centreCol
	return board.Point{Row: (centreRow + right) / 2, Col: (centreCol - down) / 2}
}

func holds(s board.Square, p board.Point) bool {
	return s.Top <= p.Row && p.Row < s.Top+s.Side && s.Left <= p.Col && p.Col < s.Left+s.Side
}

func distance(a, b board.Point) int { return abs(a.Row-b.Row) + abs(a.Col-b.Col) }

func abs(x int) int {
	if x < 0 {
		return -x
	}
	return x
}
