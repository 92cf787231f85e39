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
		fmt.Fprintln(&text, strings.Trim(fmt.Sprintf("%d", row), "[]"))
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

func simplerMazes(p *maze.Problem) iter.Seq[*maze.Problem] {
	return func(yield func(*maze.Problem) bool) {
		for _, games := range []iter.Seq[*maze.Problem]{shorterGames(p), smallerGames(p), weakerWalls(p)} {
			for game := range games {
				if !yield(game) {
					return
				}
			}
		}
	}
}

// smallerGames has fewer runners, or a corner of the board.
func smallerGames(p *maze.Problem) iter.Seq[*maze.Problem] {
	return func(yield func(*maze.Problem) bool) {
		for from, to := range chunks(len(p.Runners)) {
			if !yield(&maze.Problem{Board: p.Board, Runners: without(p.Runners, from, to), Exit: p.Exit, Turns: p.Turns}) {
				return
			}
		}
		for _, side := range below(p.Board.Side) {
			for corner := range 4 {
				spare := p.Board.Side - side
				if !yield(crop(p, board.Square{Top: corner / 2 * spare, Left: corner % 2 * spare, Side: side})) {
					return
				}
			}
		}
	}
}

// weakerWalls has some walls removed, or else weakened to 1.
func weakerWalls(p *maze.Problem) iter.Seq[*maze.Problem] {
	return func(yield func(*maze.Problem) bool) {
		for _, most := range []byte{0, 1} {
			walls := indexes(p.Board.Cells, func(i int) bool { return p.Board.Cells[i] > most })
			for from, to := range chunks(len(walls)) {
				q := *p
				q.Board.Cells = filled(p.Board.Cells, walls[from:to], most)
				if !yield(&q) {
					return
				}
			}
		}
	}
}

// shorterGames ends sooner, or starts where p stands after some of its turns, so that a
// mistake in the last turn shows in the first.
func shorterGames(p *maze.Problem) iter.Seq[*maze.Problem] {
	var sooner, later []*maze.Problem
	lengths := below(p.Turns)
	for _, turns := range lengths {
		sooner = append(sooner, &maze.Problem{Board: p.Board, Runners: p.Runners, Exit: p.Exit, Turns: turns})
	}
	if left := p.Turns; len(mazeBreaks(p)) == 0 { // the oracle might take hours on a larger game
		for t := range mazeoracle.Play(p) {
			if left--; slices.Contains(lengths, left) {
				later = append(later, &maze.Problem{Board: t.Board, Runners: t.Runners, Exit: t.Exit, Turns: left})
			}
		}
	}
	slices.Reverse(later)
	return slices.Values(append(sooner, later...))
}

// crop keeps one square of the board. The exit and the runners move to its nearest
// cells, which are cleared for them.
func crop(p *maze.Problem, s board.Square) *maze.Problem {
	q := &maze.Problem{Board: board.Board{Side: s.Side}, Turns: p.Turns}
	if s.Side == 0 {
		return q
	}
	for row := range s.Side {
		q.Board.Cells = append(q.Board.Cells, p.Board.Cells[(s.Top+row)*p.Board.Side+s.Left:][:s.Side]...)
	}
	place := func(at board.Point) board.Point {
		at = board.Point{Row: max(0, min(at.Row-s.Top, s.Side-1)), Col: max(0, min(at.Col-s.Left, s.Side-1))}
		q.Board.Cells[at.Row*s.Side+at.Col] = 0
		return at
	}
	q.Exit = place(p.Exit)
	for _, runner := range p.Runners {
		if at := place(runner); at != q.Exit {
			q.Runners = append(q.Runners, at)
		}
	}
	return q
}
