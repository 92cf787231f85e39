package problems

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/replay"
	"example.com/hotpath/impl/maze"
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/internal/gen/mazegen"
	"example.com/hotpath/internal/oracle/mazeoracle"
)

func mazeRules() *rules[maze.Problem, maze.Answer, maze.Solver] {
	awkward := func(rng *rand.Rand) *maze.Problem { return mazegen.Awkward(rng, 10, 10, 100) }
	return &rules[maze.Problem, maze.Answer, maze.Solver]{
		name: "maze", title: "maze", solvers: maze.Solvers(),
		generators: []func(*rand.Rand) *maze.Problem{mazegen.Mixed, mazegen.Short, awkward, mazegen.Hard},
		parse:      maze.Parse,
		format:     formatMaze,
		validate:   (*maze.Problem).Validate,
		breaks:     mazeBreaks,
		simpler:    simplerMazes,
		replay:     replay.Maze,
		compare:    compareText[maze.Problem, maze.Answer],
	}
}

func formatMaze(p *maze.Problem) string {
	var text strings.Builder
	fmt.Fprintln(&text, p.Board.Side, len(p.Runners), p.Turns)
	for row := range slices.Chunk(p.Board.Cells, p.Board.Side) {
		fmt.Fprintln(&text, strings.Trim(fmt.Sprint(row), "[]"))
	}
	for _, at := range append(slices.Clip(p.Runners), p.Exit) {
		fmt.Fprintln(&text, at.Row+1, at.Col+1)
	}
	return text.String()
}

func mazeBreaks(p *maze.Problem) []string {
	return broken(map[string]bool{
		"N is at least 4":  p.Board.Side >= 4,
		"N is at most 10":  p.Board.Side <= 10,
		"M is at most 10":  len(p.Runners) <= 10,
		"K is at most 100": p.Turns <= 100,
	})
}

// simplerMazes has fewer turns, fewer runners, a smaller board, and fewer or weaker walls.
func simplerMazes(p *maze.Problem) iter.Seq[*maze.Problem] {
	return func(yield func(*maze.Problem) bool) {
		try := func(change func(*maze.Problem)) bool {
			q := *p
			q.Board.Cells, q.Runners = slices.Clone(p.Board.Cells), slices.Clone(p.Runners)
			change(&q)
			return yield(&q)
		}
		for _, turns := range below(p.Turns) {
			if !try(func(q *maze.Problem) { q.Turns = turns }) {
				return
			}
		}
		for _, later := range slices.Backward(laterStarts(p)) {
			if !yield(later) {
				return
			}
		}
		for from, to := range chunks(len(p.Runners)) {
			if !try(func(q *maze.Problem) { q.Runners = without(p.Runners, from, to) }) {
				return
			}
		}
		for _, side := range below(p.Board.Side) {
			for corner := range 4 {
				spare := p.Board.Side - side
				if !try(func(q *maze.Problem) {
					crop(q, board.Square{Top: corner / 2 * spare, Left: corner % 2 * spare, Side: side})
				}) {
					return
				}
			}
		}
		for _, most := range []byte{0, 1} {
			walls := indexes(p.Board.Cells, func(i int) bool { return p.Board.Cells[i] > most })
			for from, to := range chunks(len(walls)) {
				if !try(func(q *maze.Problem) { fill(q.Board.Cells, walls[from:to], most) }) {
					return
				}
			}
		}
	}
}

// laterStarts returns games that start where p stands after some of its turns. A slip
// in the last turn then shows in the first.
func laterStarts(p *maze.Problem) (games []*maze.Problem) {
	if len(mazeBreaks(p)) > 0 {
		return nil // the oracle might take hours
	}
	left, wanted := p.Turns, below(p.Turns)
	for t := range mazeoracle.Play(p) {
		if left--; slices.Contains(wanted, left) {
			games = append(games, &maze.Problem{Board: t.Board, Runners: t.Runners, Exit: t.Exit, Turns: left})
		}
	}
	return games
}

// crop keeps one square of the board, and the runners on it.
func crop(p *maze.Problem, s board.Square) {
	var cells []byte
	for row := range s.Side {
		cells = append(cells, p.Board.Cells[(s.Top+row)*p.Board.Side+s.Left:][:s.Side]...)
	}
	shift := func(at board.Point) board.Point { return board.Point{Row: at.Row - s.Top, Col: at.Col - s.Left} }
	p.Board, p.Exit = board.Board{Side: s.Side, Cells: cells}, shift(p.Exit)
	p.Runners = slices.DeleteFunc(p.Runners, func(at board.Point) bool { return !s.Contains(at) })
	for i, at := range p.Runners {
		p.Runners[i] = shift(at)
	}
}
