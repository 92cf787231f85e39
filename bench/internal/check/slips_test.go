package check

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/hotpath/bench/internal/problems"
	"example.com/hotpath/impl/marble"
	"example.com/hotpath/impl/maze"
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/outline"
	"example.com/hotpath/internal/oracle/marbleoracle"
	"example.com/hotpath/internal/oracle/mazeoracle"
)

// A slip is a mistake that people often make. The programs below are right but for it.
type slip string

const (
	none            slip = ""
	horizontalFirst slip = "horizontal steps before vertical"
	nearestRunner   slip = "the square chosen from the nearest runner"
	lateRotation    slip = "a rotation after the last runner has left"
	blueFollows     slip = "blue falling after red in one tilt"
	eleventhTilt    slip = "an eleventh tilt"
	notDoubled      slip = "the grid not doubled"
	roundTheHole    slip = "a walk round an inner hole"
)

var planted = []struct {
	problem string
	program func(slip) Program
	slips   []slip
}{
	{"maze", inProcess(maze.Parse, playMaze), []slip{horizontalFirst, nearestRunner, lateRotation}},
	{"marble", inProcess(marble.Parse, tiltMarbles), []slip{blueFollows, eleventhTilt}},
	{"outline", inProcess(outline.Parse, walkOutline), []slip{notDoubled, roundTheHole}},
}

// The corner cases were written with these slips in mind, so the random cases must
// find each without them too.
func TestClassicSlipsAreFound(t *testing.T) {
	const seeds = 20
	for _, p := range planted {
		judge := find(t, p.problem)
		found, foundAtRandom := map[slip]int{}, map[slip]int{}
		for seed := range uint64(seeds) {
			cases := slices.Collect(judge.Generate(seed, DefaultCount))
			for _, s := range p.slips {
				if firstFailure(t, judge, cases, p.program(s)) != nil {
					found[s]++
				}
				if firstFailure(t, judge, cases[DefaultCount/2:], p.program(s)) != nil {
					foundAtRandom[s]++
				}
			}
		}
		for _, s := range p.slips {
			t.Logf("%s: found with %d of %d seeds, and with %d by the last half of the cases alone", s, found[s], seeds, foundAtRandom[s])
			if min(found[s], foundAtRandom[s]) < seeds-1 {
				t.Errorf("%s is missed too often", s)
			}
		}
	}
}

func TestRightProgramsPass(t *testing.T) {
	for _, p := range planted {
		judge := find(t, p.problem)
		if failed := firstFailure(t, judge, slices.Collect(judge.Generate(1, DefaultCount)), p.program(none)); failed != nil {
			t.Errorf("%s\ngot %q, want %q", failed.Input(), failed.Stdout, failed.answer)
		}
	}
}

func TestShrinkingEndsAtASimplestValidCase(t *testing.T) {
	for _, p := range planted {
		judge := find(t, p.problem)
		random := slices.Collect(judge.Generate(1, DefaultCount))[DefaultCount/2:]
		for _, s := range p.slips {
			c := Check{Judge: judge, Program: p.program(s), Jobs: 3, Stderr: io.Discard}
			first := firstFailure(t, judge, random, c.Program)
			shrunk, finished := c.shrink(t.Context(), *first)
			t.Logf("%s:\n%s", s, shrunk.Input())

			reread, err := judge.Read(t.Context(), "", strings.NewReader(shrunk.Input()))
			if err != nil || !finished || len(shrunk.Breaks()) > 0 || len(shrunk.Input()) > len(first.Input()) {
				t.Fatalf("%s: finished is %v, it breaks %q, and the error is %v", s, finished, shrunk.Breaks(), err)
			}
			if firstFailure(t, judge, reread, c.Program) == nil {
				t.Errorf("%s: the shrunk case passes", s)
			}
			for simpler := range shrunk.Simpler(t.Context()) {
				if simpler.Input() != shrunk.Input() && firstFailure(t, judge, []problems.Case{simpler}, c.Program) != nil {
					t.Errorf("%s: a simpler case fails too:\n%s", s, simpler.Input())
				}
			}
		}
	}
}

func find(t *testing.T, problem string) problems.Judge {
	t.Helper()
	judge, err := problems.Find(problem, "")
	if err != nil {
		t.Fatal(err)
	}
	return judge
}

func firstFailure(t *testing.T, judge problems.Judge, cases []problems.Case, program Program) *trial {
	t.Helper()
	c := Check{Judge: judge, Cases: cases, Program: program, Jobs: 2, Stderr: io.Discard}
	_, failed, err := c.search(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return failed
}

type programFunc func(input string) (Result, error)

func (f programFunc) Run(_ context.Context, input string) (Result, error) { return f(input) }

func inProcess[P any](parse func(string, io.Reader) ([]P, error), solve func(*P, slip) any) func(slip) Program {
	return func(s slip) Program {
		return programFunc(func(input string) (Result, error) {
			cases, err := parse("input", strings.NewReader(input))
			if err != nil {
				return Result{}, err
			}
			return Result{Stdout: fmt.Sprintln(solve(&cases[0], s))}, nil
		})
	}
}

func playMaze(p *maze.Problem, s slip) any {
	b, runners, answer := p.Board, p.Runners, maze.Answer{Exit: p.Exit}
	away := func(at board.Point) int {
		return max(at.Row-answer.Exit.Row, answer.Exit.Row-at.Row) + max(at.Col-answer.Exit.Col, answer.Exit.Col-at.Col)
	}
	for turn := 0; turn < p.Turns && len(runners) > 0; turn++ {
		for i, at := range runners {
			steps := []board.Point{
				{Row: at.Row + cmp.Compare(answer.Exit.Row, at.Row), Col: at.Col},
				{Row: at.Row, Col: at.Col + cmp.Compare(answer.Exit.Col, at.Col)},
			}
			if s == horizontalFirst {
				slices.Reverse(steps)
			}
			if j := slices.IndexFunc(steps, func(to board.Point) bool { return to != at && b.Empty(to) }); j >= 0 {
				runners[i] = steps[j]
				answer.Steps++
			}
		}
		runners = slices.DeleteFunc(runners, func(at board.Point) bool { return at == answer.Exit })

		var square board.Square
		switch {
		case len(runners) == 0 && s == lateRotation:
			square = board.Square{Top: max(0, answer.Exit.Row-1), Left: max(0, answer.Exit.Col-1), Side: 2}
		case len(runners) == 0:
		case s == nearestRunner: // with ties broken rightly, which makes it harder to find
			least := away(slices.MinFunc(runners, func(a, b board.Point) int { return away(a) - away(b) }))
			square = mazeoracle.Square(b.Side, answer.Exit, slices.DeleteFunc(slices.Clone(runners), func(at board.Point) bool { return away(at) > least }))
		default:
			square = mazeoracle.Square(b.Side, answer.Exit, runners)
		}
		b = mazeoracle.Rotate(b, square)
		if square.Contains(answer.Exit) {
			answer.Exit = square.Turn(answer.Exit)
		}
		for i, at := range runners {
			if square.Contains(at) {
				runners[i] = square.Turn(at)
			}
		}
	}
	return answer
}

func tiltMarbles(p *marble.Problem, s slip) any {
	limit, won := 10, marbleoracle.Marbles.Won
	if s == eleventhTilt {
		limit++
	}
	// The slip is to stop looking once red has dropped, so blue counts only if it is ahead.
	if s == blueFollows {
		won = func(m marbleoracle.Marbles) bool { return m.Red == marbleoracle.Dropped }
	}
	path := marbleoracle.Shortest(p, limit, won)
	if s == blueFollows && path != "" && blueIsAhead(p, path) {
		path = marbleoracle.Shortest(p, limit, marbleoracle.Marbles.Won)
	}
	return cmp.Or(len(path), -1)
}

// blueIsAhead reports whether blue leads red in the last tilt of a path.
func blueIsAhead(p *marble.Problem, path string) bool {
	m := marbleoracle.Start(p)
	for _, letter := range path[:len(path)-1] {
		m = marbleoracle.Tilt(p, m, letter)
	}
	lead := m.Blue.Row + m.Blue.Col - m.Red.Row - m.Red.Col
	return (lead > 0) == strings.ContainsAny(path[len(path)-1:], "RD")
}

// walkOutline paints a grid, and searches the cells that are on a border and inside no rectangle.
func walkOutline(p *outline.Problem, s slip) any {
	scale := int32(2)
	if s == notDoubled {
		scale = 1
	}
	border := map[outline.Point]bool{}
	for _, r := range p.Rectangles {
		for x := r.X1 * scale; x <= r.X2*scale; x++ {
			border[outline.Point{X: x, Y: r.Y1 * scale}], border[outline.Point{X: x, Y: r.Y2 * scale}] = true, true
		}
		for y := r.Y1 * scale; y <= r.Y2*scale; y++ {
			border[outline.Point{X: r.X1 * scale, Y: y}], border[outline.Point{X: r.X2 * scale, Y: y}] = true, true
		}
	}
	maps.DeleteFunc(border, func(at outline.Point, _ bool) bool {
		return slices.ContainsFunc(p.Rectangles, func(r outline.Rect) bool {
			return r.X1*scale < at.X && at.X < r.X2*scale && r.Y1*scale < at.Y && at.Y < r.Y2*scale
		})
	})

	start, item := outline.Point{X: p.Character.X * scale, Y: p.Character.Y * scale}, outline.Point{X: p.Item.X * scale, Y: p.Item.Y * scale}
	distance := map[outline.Point]int{start: 0}
	for queue := []outline.Point{start}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, to := range []outline.Point{{X: at.X + 1, Y: at.Y}, {X: at.X - 1, Y: at.Y}, {X: at.X, Y: at.Y + 1}, {X: at.X, Y: at.Y - 1}} {
			if _, seen := distance[to]; border[to] && !seen {
				distance[to], queue = distance[at]+1, append(queue, to)
				if s == roundTheHole {
					break // it goes one way only
				}
			}
		}
	}
	// The other way is taken to be all the rest of the border, a hole's included.
	if s == roundTheHole {
		return min(distance[item], len(border)-distance[item]) / int(scale)
	}
	return distance[item] / int(scale)
}
