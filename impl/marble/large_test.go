package marble_test

import (
	"bytes"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/hotpath/impl/marble"
	"example.com/hotpath/impl/marble/internal/marbletest"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/gen/marblegen"
	"example.com/hotpath/internal/oracle/marbleoracle"
)

// scalable names the solvers whose memory follows the search, not the board.
var scalable = []string{"hashed", "astar", "twoway", "corridors", "tuned"}

func transposed(p *marble.Problem) *marble.Problem {
	q := &marble.Problem{Rows: p.Cols, Cols: p.Rows, Cells: make([]byte, len(p.Cells)), Judge: p.Judge}
	for i, cell := range p.Cells {
		q.Cells[i%p.Cols*q.Cols+i/p.Cols] = cell
	}
	return q
}

func TestLargeWorkloadsAgreeWithPlain(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	solvers, plain := newPanel(variant.Options{}, scalable...), newPanel(variant.Options{})["plain"]
	for i := range 24 {
		p := marblegen.Solvable(rng, 56)
		if i%8 == 0 {
			p = marblegen.Unsolvable(rng, 40)
		}
		want, err := plain.Solve(p)
		if err != nil {
			t.Fatal(err)
		}
		solvers.check(t, p, want.Tilts)
		solvers.check(t, transposed(p), want.Tilts)
	}
}

// At this size a row of the visited set of corridors has several pages.
func TestLongSearchesAgree(t *testing.T) {
	rng := rand.New(rand.NewPCG(12, 12))
	solvers, twoWay := newPanel(variant.Options{}, "corridors"), newPanel(variant.Options{})["twoway"]
	for range 3 {
		p := marblegen.Solvable(rng, 180)
		want, err := twoWay.Solve(p)
		if err != nil {
			t.Fatal(err)
		}
		solvers.check(t, p, want.Tilts)
	}
}

func TestPathReplaysAtFullSize(t *testing.T) {
	p := marblegen.TenTilts(rand.New(rand.NewPCG(6, 7)), marble.MaxSide)
	p.Judge = marble.Judge15644

	// Move the hole to where some tilts take red, so that there is a path.
	p.Cells[bytes.IndexByte(p.Cells, marble.Hole)] = marble.Floor
	marbles := marbleoracle.Start(p)
	for _, letter := range "RDRDRDRDRD" {
		marbles = marbleoracle.Tilt(p, marbles, letter)
	}
	p.Cells[marbles.Red.Row*p.Cols+marbles.Red.Col] = marble.Hole

	want := marbleoracle.Fewest(p)
	if err := p.Validate(); err != nil || want < 4 {
		t.Fatalf("the board takes %d tilts (%v): choose another seed", want, err)
	}
	newPanel(variant.Options{}, scalable...).check(t, p, want)
}

func TestLongWinAtFullSize(t *testing.T) {
	const side = marble.MaxSide
	p := &marble.Problem{Rows: side, Cols: side, Cells: bytes.Repeat([]byte{marble.Wall}, side*side), Judge: marble.Judge15653}
	for row := 1; row < side-2; row++ { // a staircase: right, down, right, down...
		p.Cells[row*side+row], p.Cells[row*side+row+1] = marble.Floor, marble.Floor
	}
	p.Cells[side+1], p.Cells[(side-2)*side+1], p.Cells[(side-2)*side+side-2] = marble.Red, marble.Blue, marble.Hole
	newPanel(variant.Options{}, scalable...).check(t, p, 2*(side-3))
}

// Whatever the budget, a solver is right or declines, and never reports a search
// that it cut short as unsolvable.
func TestBudgetGivesAnAnswerOrADecline(t *testing.T) {
	p := marblegen.Solvable(rand.New(rand.NewPCG(7, 7)), 24)
	want := marbleoracle.Fewest(p)
	for _, name := range append([]string{"baseline", "plain"}, scalable...) {
		var outcomes []bool
		for budget := int64(1); budget < 4<<20; budget += 1 + budget/4 {
			got, err := newPanel(variant.Options{MaxMemory: budget}, name)[name].Solve(p)
			if err == nil && got.Tilts != want || err != nil && (!isDecline(err) || !strings.Contains(err.Error(), "memory budget")) {
				t.Fatalf("%s with %d bytes: got %v, %v; want %d or a decline", name, budget, got, err, want)
			}
			outcomes = append(outcomes, err == nil)
		}
		if got := slices.Compact(outcomes); !slices.Equal(got, []bool{false, true}) {
			t.Errorf("%s: as the budget grew, success went %v", name, got)
		}
	}
}

func TestDeclineComesBeforeAllocation(t *testing.T) {
	p := marblegen.TenTilts(rand.New(rand.NewPCG(8, 8)), 512)
	for name, solver := range newPanel(variant.Options{}, "baseline", "plain") {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := solver.Solve(p)
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; !isDecline(err) || allocated > 1<<20 {
			t.Errorf("%s allocated %d bytes and returned %v", name, allocated, err)
		}
	}
}

func TestKeptBuffersCauseNoDecline(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 9))
	boards := []*marble.Problem{
		marblegen.Solvable(rng, 48), marblegen.Hard(rng), marblegen.TenTilts(rng, 60),
		marblegen.Solvable(rng, 20), marblegen.TenTilts(rng, 90),
	}
	for budget := int64(8 << 10); budget < 1<<20; budget += budget / 4 {
		options := variant.Options{MaxMemory: budget}
		reused := newPanel(options, "tuned")["tuned"]
		for i, p := range boards {
			_, freshErr := newPanel(options, "tuned")["tuned"].Solve(p)
			if _, err := reused.Solve(p); err != nil && freshErr == nil {
				t.Fatalf("board %d fits in %d bytes, but after others: %v", i, budget, err)
			}
		}
	}
}

func TestTunedDoesWithoutTablesThatDoNotFit(t *testing.T) {
	for _, side := range []int{44, 80, 200} {
		// Red wins at once, so nearly all of a search's memory is in its tables.
		p := marblegen.Board(rand.New(rand.NewPCG(11, 11)), side, side, 0)
		for _, piece := range []byte{marble.Red, marble.Blue, marble.Hole} {
			p.Cells[bytes.IndexByte(p.Cells, piece)] = marble.Floor
		}
		p.Cells[side+1], p.Cells[side+2], p.Cells[2*side+1] = marble.Red, marble.Hole, marble.Blue
		for _, p.Judge = range []marble.Judge{marble.Judge13460, marble.Judge15653} {
			got, err := newPanel(variant.Options{MaxMemory: 16 << 10}, "tuned")["tuned"].Solve(p)
			if err != nil || got.Tilts != 1 {
				t.Errorf("side %d, judge %v: got %v, %v; want 1", side, p.Judge, got, err)
			}
		}
	}
}

func TestLongSearchReportsProgress(t *testing.T) {
	p := marblegen.Unsolvable(rand.New(rand.NewPCG(10, 10)), 64)
	var reports []int64
	options := variant.Options{Progress: func(done, _ int64) { reports = append(reports, done) }}
	newPanel(options, "hashed").check(t, p, marble.Unsolved)
	if len(reports) < 2 || !slices.IsSorted(reports) {
		t.Errorf("reports: %v\n%s", reports, marbletest.Picture(p))
	}
}
