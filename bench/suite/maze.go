package suite

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/hotpath/bench"
	"example.com/hotpath/impl/maze"
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/maze/rotate"
	"example.com/hotpath/impl/maze/square"
	"example.com/hotpath/impl/maze/step"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/gen/mazegen"
)

// mazeWalls is the share of walls on every board that is not of the judge's size.
const mazeWalls = 0.3

func mazeComparisons() []comparison {
	return []comparison{
		define("MazeStep", mazeStep()),
		mazeWhole("MazeStep", step.Variants(), func(p *maze.Parts) *variant.Variant[step.Stepper] { return &p.Step }),
		define("MazeSquare", mazeSquare()),
		mazeWhole("MazeSquare", square.Variants(), func(p *maze.Parts) *variant.Variant[square.Finder] { return &p.Square }),
		define("MazeRotate", mazeRotate()),
		mazeWhole("MazeRotate", rotate.Variants(), func(p *maze.Parts) *variant.Variant[rotate.Rotator] { return &p.Rotate }),
		define("MazeSolve", mazeSolve()),
	}
}

// mazeWhole compares baseline solvers that differ in one part.
func mazeWhole[T any](kernel string, variants []variant.Variant[T], part func(*maze.Parts) *variant.Variant[T]) comparison {
	var solvers []variant.Variant[maze.Solver]
	for _, v := range variants {
		parts := maze.BaselineParts()
		*part(&parts) = v
		solvers = append(solvers, variant.Variant[maze.Solver]{Name: v.Name, Idea: v.Idea, New: parts.New})
	}
	return define(kernel+"Whole", bench.Comparison[*maze.Problem, maze.Answer]{
		About:     "The baseline maze solver with only its " + kernel + " variant swapped",
		Kernel:    kernel,
		Variants:  adaptMazeSolvers(solvers),
		Workloads: []bench.Workload[*maze.Problem]{mazePool("hard", poolSize, mazegen.Hard)},
		Show:      showMaze,
	})
}

func mazeSolve() bench.Comparison[*maze.Problem, maze.Answer] {
	game := func(rng *rand.Rand, side, runners, turns int) *maze.Problem {
		return mazegen.Game(rng, mazegen.Shape{Side: side, Runners: runners, Turns: turns, Walls: mazeWalls})
	}
	large := func(name string, side, runners, turns int) bench.Workload[*maze.Problem] {
		return mazePool(name, 1, func(rng *rand.Rand) *maze.Problem { return game(rng, side, runners, turns) }).FullOnly()
	}
	byRunners := func(rng *rand.Rand, runners int) *maze.Problem { return game(rng, 32, runners, maze.MaxTurns) }
	bySide := func(rng *rand.Rand, side int) *maze.Problem { return game(rng, side, 2, maze.MaxTurns) }
	return bench.Comparison[*maze.Problem, maze.Answer]{
		About:    "Play a whole game of maze runner",
		Variants: adaptMazeSolvers(maze.Solvers()),
		Workloads: []bench.Workload[*maze.Problem]{
			mazePool("mixed", poolSize, mazegen.Mixed),
			mazePool("hard", poolSize, mazegen.Hard),
			casesFile(maze.Parse),
			large("large", 256, 1000, 1000),
			large("crowded", 1024, 10_000, maze.MaxTurns),
			large("wide", 4096, 10, maze.MaxTurns),
			bench.Sizes(byRunners, 16, 64, 256).Named("runners").Count(32).FullOnly(),
			bench.Sizes(bySide, 16, 40, 80).Named("side").Count(32).FullOnly(),
		},
		Show: showMaze,
	}
}

func mazePool(name string, size int, draw func(*rand.Rand) *maze.Problem) bench.Workload[*maze.Problem] {
	return bench.Pool(name, func(rng *rand.Rand) []*maze.Problem {
		games := make([]maze.Problem, size)
		for i := range games {
			games[i] = *draw(rng)
		}
		return pointersTo(games)
	})
}

// adaptMazeSolvers is adaptSolvers with shorter trials: a maze solver declines by the
// board and the runners alone, so one turn tells as much as a whole game.
func adaptMazeSolvers(solvers []variant.Variant[maze.Solver]) []bench.Variant[*maze.Problem, maze.Answer] {
	adapted := adaptSolvers[maze.Problem, maze.Answer](solvers, nil)
	for i, v := range slices.Clone(adapted) {
		adapted[i].Decline = func(p *maze.Problem) error {
			if err := mazeTooSlow(v.Name, p); err != nil {
				return err
			}
			oneTurn := *p
			oneTurn.Turns = 1
			return v.Decline(&oneTurn)
		}
	}
	return adapted
}

// mazeTooSlow spares a solver a game that would take it more than a few seconds, by a
// rough count of the work that it is slow at.
func mazeTooSlow(solver string, p *maze.Problem) error {
	side, runners := float64(p.Board.Side), float64(len(p.Runners))
	turns := min(float64(p.Turns), 3*side+runners*side/100)
	squaresTried, runnersVisited, cellsTurned := turns*side*side, turns*runners, turns*side*side/runners
	switch {
	case solver == "vector": // it takes only small games, and says so itself
	case solver == "baseline" && (squaresTried > 1e8 || runnersVisited > 3e7):
		return errors.New("too slow here: it searches the whole board on every turn")
	case solver != "sleeping" && solver != "tuned" && runnersVisited > 2e8:
		return errors.New("too slow here: it visits every runner on every turn")
	case solver == "plain" && cellsTurned > 1e9:
		return errors.New("too slow here: it turns large squares a cell at a time")
	case solver == "sleeping" && cellsTurned > 1e10 && runners < 100:
		return errors.New("too slow here: with so few runners it spends its time on the same rotations as scanning")
	}
	return nil
}

// showMaze returns a game as `hotpath solve maze` reads it.
func showMaze(p *maze.Problem) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d %d %d\n%s", p.Board.Side, len(p.Runners), p.Turns, showMazeBoard(p.Board))
	for _, at := range append(slices.Clone(p.Runners), p.Exit) {
		fmt.Fprintln(&text, at.Row+1, at.Col+1)
	}
	return text.String()
}

func showMazeBoard(b board.Board) string {
	var text []byte
	for row := range slices.Chunk(b.Cells, b.Side) {
		for _, cell := range row {
			text = append(text, '0'+cell, ' ')
		}
		text[len(text)-1] = '\n'
	}
	return string(text)
}
