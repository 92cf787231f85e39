package suite

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"example.com/hotpath/impl/maze"
	"example.com/hotpath/internal/gen/mazegen"
	"example.com/hotpath/internal/oracle/mazeoracle"
)

func BenchmarkMazeStep(b *testing.B)        { run(b) }
func BenchmarkMazeStepWhole(b *testing.B)   { run(b) }
func BenchmarkMazeSquare(b *testing.B)      { run(b) }
func BenchmarkMazeSquareWhole(b *testing.B) { run(b) }
func BenchmarkMazeRotate(b *testing.B)      { run(b) }
func BenchmarkMazeRotateWhole(b *testing.B) { run(b) }
func BenchmarkMazeSolve(b *testing.B)       { run(b) }

func TestShownMazeReadsBack(t *testing.T) {
	want := mazegen.Mixed(rand.New(rand.NewPCG(1, 1)))
	got, err := maze.Parse("shown", strings.NewReader(showMaze(want)))
	if err != nil || len(got) != 1 || !reflect.DeepEqual(&got[0], want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

// Each phase of a recorded turn must start from what the one before it gave.
func TestRecordedMazeTurnsFollowOn(t *testing.T) {
	p := mazegen.Hard(rand.New(rand.NewPCG(1, 2)))
	game := func() *maze.Problem { return p }
	const turns = 10
	steps, squares := recordMazes(turns+1, recordSteps, game), recordMazes(turns, recordSquares, game)
	for i, rotation := range recordMazes(turns, recordRotations, game) {
		moved, _ := mazeoracle.Step(steps[i].board, steps[i].exit, steps[i].runners)
		if !reflect.DeepEqual(moved, squares[i].runners) {
			t.Errorf("turn %d: the square is sought for %v, not %v", i, squares[i].runners, moved)
		}
		if !reflect.DeepEqual(mazeoracle.Rotate(rotation.board, rotation.square), steps[i+1].board) {
			t.Errorf("turn %d: the next step is not on the turned board", i)
		}
	}
}

func TestABoardOfManyPiecesIsCopiedWholeIntoTheOldCopy(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 3))
	old, want := mazegen.Board(rng, 1024, mazeWalls), mazegen.Board(rng, 1000, mazeWalls)
	got := copyMazeBoard(old, want)
	if !reflect.DeepEqual(got, want) || &got.Cells[0] != &old.Cells[0] {
		t.Error("the copy differs from the board, or is in a new array")
	}
}
