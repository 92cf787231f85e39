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

// longMazes is the size of a pool of hard games. Each is some forty turns, so that
// fewer than poolSize already make more branches than a predictor can learn.
const longMazes = poolSize / 8

const (
	aboutMixedMazes = "games from all over the judge's bounds: sides 4 to 10, 1 to 10 runners, 1 to 100 turns, up to 90% walls"
	aboutHardMazes  = "the judge's largest games: side 10, 10 runners, 100 turns, 50% to 100% walls"
)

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
	adapted := adaptMazeSolvers(solvers)
	for i, v := range variants {
		if delegate := mazeDelegate(v); delegate != nil {
			adapted[i].Delegate = func(p *maze.Problem) string { return delegate(p.Board.Side) }
		}
	}
	return define(kernel+"Whole", bench.Comparison[*maze.Problem, maze.Answer]{
		About:     "The baseline maze solver with only its " + kernel + " variant swapped",
		Kernel:    kernel,
		Variants:  adapted,
		Workloads: []bench.Workload[*maze.Problem]{mazePool("hard", longMazes, mazegen.Hard).About(aboutHardMazes)},
		Show:      showMaze,
	})
}

// mazeDelegate returns what names the variant whose code v runs on squares up to a
// side, or nil if v always runs its own.
func mazeDelegate[T any](v variant.Variant[T]) func(side int) string {
	if d, ok := any(v.New(variant.Options{})).(interface{ Delegate(side int) string }); ok {
		return d.Delegate
	}
	return nil
}

func mazeSolve() bench.Comparison[*maze.Problem, maze.Answer] {
	game := func(rng *rand.Rand, side, runners, turns int) *maze.Problem {
		return mazegen.Game(rng, mazegen.Shape{Side: side, Runners: runners, Turns: turns, Walls: mazeWalls})
	}
	large := func(name string, side, runners, turns int) bench.Workload[*maze.Problem] {
		return mazePool(name, 1, func(rng *rand.Rand) *maze.Problem { return game(rng, side, runners, turns) }).FullOnly()
	}
	// The counts give each table of a sweep some 30,000 turns or more.
	byRunners := func(runners, count int) bench.Workload[*maze.Problem] {
		draw := func(rng *rand.Rand, runners int) *maze.Problem { return game(rng, 32, runners, maze.MaxTurns) }
		return bench.Sizes(draw, runners).Named("runners").Count(count).FullOnly().
			About("the size is the number of runners, on a board of side 32, until all have left")
	}
	bySide := func(side, count int) bench.Workload[*maze.Problem] {
		draw := func(rng *rand.Rand, side int) *maze.Problem { return game(rng, side, 2, maze.MaxTurns) }
		return bench.Sizes(draw, side).Named("side").Count(count).FullOnly().
			About("the size is the side of the board, with two runners, until both have left")
	}
	return bench.Comparison[*maze.Problem, maze.Answer]{
		About:    "Play a whole game of maze runner",
		Variants: adaptMazeSolvers(maze.Solvers()),
		Workloads: []bench.Workload[*maze.Problem]{
			mazePool("mixed", poolSize, mazegen.Mixed).About(aboutMixedMazes),
			mazePool("hard", poolSize/2, mazegen.Hard).About(aboutHardMazes),
			casesFile(maze.Parse),
			large("large", 256, 1000, 1000).About("one game of side 256, with 1,000 runners and 1,000 turns"),
			large("crowded", 1024, 10_000, maze.MaxTurns).About("one game of side 1024 with 10,000 runners, most of them blocked, until all have left"),
			large("wide", 4096, 10, maze.MaxTurns).About("one game of side 4096 with 10 runners, so that the squares are huge, until all have left"),
			byRunners(16, 512), byRunners(64, 256), byRunners(256, 128),
			bySide(16, 2048), bySide(40, 1024), bySide(80, 512),
		},
		Show: showMaze,
	}
}

func mazePool(name string, size int, draw func(*rand.Rand) *maze.Problem) bench.Workload[*maze.Problem] {
	return drawnPool(name, size, func(rng *rand.Rand) maze.Problem { return *draw(rng) })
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

// mazeTooSlow declines for a solver a game that would take it more than a few seconds, by a
// rough count of the work that it is slow at.
func mazeTooSlow(solver string, p *maze.Problem) error {
	side, runners := float64(p.Board.Side), float64(len(p.Runners))
	turns := min(float64(p.Turns), 3*side+runners*side/100)
	squaresTried, runnersVisited, cellsTurned := turns*side*side, turns*runners, turns*side*side/runners
	switch {
	case solver == "vector" || solver == "permute": // they take only small games, and say so themselves
	case solver == "baseline" && (squaresTried > 1e8 || runnersVisited > 3e7):
		return errors.New("too slow here: it searches the whole board on every turn")
	case solver != "sleeping" && solver != "pacing" && solver != "tuned" && runnersVisited > 2e8:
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
