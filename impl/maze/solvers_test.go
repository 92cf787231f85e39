package maze_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"

	"example.com/hotpath/impl/internal/guardpage"
	"example.com/hotpath/impl/maze"
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/maze/rotate"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/gen/mazegen"
	"example.com/hotpath/internal/oracle/mazeoracle"
)

func solverNamed(t *testing.T, name string, options variant.Options) maze.Solver {
	t.Helper()
	v, err := variant.Find(maze.Solvers(), name)
	if err != nil {
		t.Fatal(err)
	}
	return v.New(options)
}

func isDecline(err error) bool { return errors.As(err, new(*variant.DeclinedError)) }

// expecter returns a function that holds one instance of every solver to an answer.
// Only vector and permute may decline.
func expecter(t *testing.T) func(*maze.Problem, maze.Answer) {
	t.Helper()
	solvers := map[string]maze.Solver{}
	for _, v := range maze.Solvers() {
		solvers[v.Name] = v.New(variant.Options{})
	}
	return func(p *maze.Problem, want maze.Answer) {
		t.Helper()
		if err := p.Validate(); err != nil {
			t.Fatal(err)
		}
		before := *p
		before.Board.Cells, before.Runners = slices.Clone(p.Board.Cells), slices.Clone(p.Runners)
		for name, solver := range solvers {
			got, err := solver.Solve(p)
			if (name == "vector" || name == "permute") && isDecline(err) {
				continue
			}
			if err != nil || got != want {
				t.Fatalf("%s gives %+v, %v; want %+v, for %+v", name, got, err, want, before)
			}
		}
		if !reflect.DeepEqual(*p, before) {
			t.Fatalf("a solver changed %+v", before)
		}
	}
}

// drawn returns the game in a picture: digits are walls, R runners and E the exit.
func drawn(turns int, rows ...string) *maze.Problem {
	p := &maze.Problem{Board: board.Board{Side: len(rows)}, Turns: turns}
	for i, mark := range []byte(strings.Join(rows, "")) {
		at, strength := board.Point{Row: i / len(rows), Col: i % len(rows)}, byte(0)
		switch mark {
		case 'R':
			p.Runners = append(p.Runners, at)
		case 'E':
			p.Exit = at
		case '.':
		default:
			strength = mark - '0'
		}
		p.Board.Cells = append(p.Board.Cells, strength)
	}
	return p
}

func TestRules(t *testing.T) {
	for _, c := range []struct {
		rule string
		game *maze.Problem
		want string
	}{
		{"the last to leave ends the game with no turn", drawn(5, "RE", ".."), "1\n1 2"},
		{"a blocked runner stays, and the exit turns clockwise", drawn(1, "R9", "9E"), "0\n2 1"},
		{"a wall of 1 is gone after a turn", drawn(2, "R1", "1E"), "1\n1 1"},
		{"a wall of 2 is not", drawn(2, "R2", "2E"), "0\n1 1"},
		{"a vertical step comes first", drawn(1, "R..", "..E", "..."), "1\n3 2"},
		{"a horizontal step comes next", drawn(1, "R..", "9.E", "..."), "1\n2 2"},
		{"the smaller top row wins a tie", drawn(1, ".9R", "9E9", "R9."), "0\n1 2"},
		{"then the smaller left column", drawn(1, "R9R", "9E9", "..."), "0\n2 1"},
	} {
		t.Run(c.rule, func(t *testing.T) {
			answer := mazeoracle.Solve(c.game)
			if answer.String() != c.want {
				t.Fatalf("the oracle gives %q, want %q", answer, c.want)
			}
			expecter(t)(c.game, answer)
		})
	}
}

func TestSolversMatchTheOracle(t *testing.T) {
	rng, expect := rand.New(rand.NewPCG(1, 4)), expecter(t)
	for round := range 1000 {
		games := []*maze.Problem{mazegen.Mixed(rng), mazegen.Hard(rng), mazegen.Awkward(rng, 10, 10, 400)}
		if round%4 == 0 {
			games = append(games, mazegen.Awkward(rng, 14, 14, 400))
		}
		if round%25 == 0 {
			games = append(games, mazegen.Awkward(rng, 40, 300, 200))
		}
		for _, p := range games {
			expect(p, mazeoracle.Solve(p))
		}
	}
}

func TestLargeGamesMatchPlain(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 5))
	for _, shape := range []mazegen.Shape{
		{Side: 256, Runners: 1000, Turns: 1000, Walls: 0.3},
		{Side: 300, Runners: 5, Turns: maze.MaxTurns, Walls: 0.3},
		{Side: 400, Runners: 40, Turns: maze.MaxTurns, Walls: 0.9},
		{Side: 20, Runners: 5000, Turns: maze.MaxTurns, Walls: 0.5},
		{Side: maze.MaxSide, Runners: maze.MaxRunners, Turns: 35, Walls: 0.3},
	} {
		p := mazegen.Game(rng, shape)
		want, err := solverNamed(t, "plain", variant.Options{}).Solve(p)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{"scanning", "sleeping", "pacing", "lazy", "tuned"} {
			if got, err := solverNamed(t, name, variant.Options{}).Solve(p); err != nil || got != want {
				t.Errorf("%+v: %s gives %+v, %v; want %+v", shape, name, got, err, want)
			}
		}
	}
}

func TestEveryRunnerOfAPileIsCounted(t *testing.T) {
	p := drawn(100, "R...9...", "....9...", "....9...", "99999...", "........", "........", "........", ".......E")
	want := mazeoracle.Solve(p)
	want.Steps *= maze.MaxRunners
	p.Runners = slices.Repeat(p.Runners, maze.MaxRunners)
	expecter(t)(p, want)
}

// Games to the end on boards of several bands, plots and patches, with and without
// the passes in assembly.
func TestPacingMatchesScanning(t *testing.T) {
	had := cpu.X86
	t.Cleanup(func() { cpu.X86 = had })
	rng, scanning := rand.New(rand.NewPCG(1, 16)), solverNamed(t, "scanning", variant.Options{})
	for range 2 {
		pacing := solverNamed(t, "pacing", variant.Options{})
		for round := range 100 {
			p := mazegen.Awkward(rng, 200, 600, 5000)
			want, _ := scanning.Solve(p)
			if got, err := pacing.Solve(p); err != nil || got != want {
				t.Fatalf("game %d, AVX-512 %t: got %+v, %v; want %+v", round, cpu.X86.HasAVX512F, got, err, want)
			}
		}
		cpu.X86.HasAVX512F = false
	}
}

// Runners do not hinder one another, so their order is of no account, and a twin
// for each doubles the steps.
func TestShuffledTwinsDoubleTheSteps(t *testing.T) {
	rng, tuned := rand.New(rand.NewPCG(1, 6)), solverNamed(t, "tuned", variant.Options{})
	p := mazegen.Game(rng, mazegen.Shape{Side: 512, Runners: 2000, Turns: maze.MaxTurns, Walls: 0.3})
	want, err := tuned.Solve(p)
	if err != nil {
		t.Fatal(err)
	}
	want.Steps *= 2
	p.Runners = slices.Repeat(p.Runners, 2)
	rng.Shuffle(len(p.Runners), reflect.Swapper(p.Runners))
	if got, err := tuned.Solve(p); err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestSolversDeclineWithoutTheirInstructions(t *testing.T) {
	had, x := cpu.X86, &cpu.X86
	t.Cleanup(func() { cpu.X86 = had })
	rng := rand.New(rand.NewPCG(1, 7))
	for name, features := range map[string][]*bool{
		"vector":  {&x.HasAVX, &x.HasAVX2, &x.HasPOPCNT},
		"permute": {&x.HasAVX, &x.HasAVX2, &x.HasAVX512F, &x.HasAVX512BW, &x.HasAVX512VL, &x.HasAVX512VBMI, &x.HasPOPCNT},
	} {
		for i, feature := range features {
			cpu.X86 = had
			*feature = false
			if _, err := solverNamed(t, name, variant.Options{}).Solve(mazegen.Mixed(rng)); !isDecline(err) {
				t.Errorf("without feature %d, %s returns %v, want a decline", i, name, err)
			}
			expect := expecter(t)
			for range 20 {
				p := mazegen.Mixed(rng)
				expect(p, mazeoracle.Solve(p))
			}
		}
	}

	x.HasAVX2 = false
	parts := maze.BaselineParts()
	parts.Rotate, _ = variant.Find(rotate.Variants(), "simd")
	if _, err := parts.New(variant.Options{}).Solve(mazegen.Mixed(rng)); !isDecline(err) {
		t.Errorf("a solver with simd in it returns %v, want a decline", err)
	}
}

func TestKernelsReadOnlyTheGame(t *testing.T) {
	rng, expect := rand.New(rand.NewPCG(1, 14)), expecter(t)
	cellFence, runnerFence := guardpage.New(t, 1), guardpage.New(t, 1)
	for side := maze.MinSide; side <= 10; side++ {
		for runners := 1; runners <= 16; runners++ {
			p := mazegen.Game(rng, mazegen.Shape{Side: side, Runners: runners, Turns: 50, Walls: 0.6})
			want := mazeoracle.Solve(p)
			guardpage.Each(cellFence, p.Board.Cells, func(cells []byte) {
				guardpage.Each(runnerFence, p.Runners, func(runners []board.Point) {
					expect(&maze.Problem{Board: board.Board{Side: side, Cells: cells}, Runners: runners, Exit: p.Exit, Turns: p.Turns}, want)
				})
			})
		}
	}
}

func TestTunedNamesASolverThatTakesTheGame(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 15))
	tuned := solverNamed(t, "tuned", variant.Options{}).(interface{ Delegate(*maze.Problem) string })
	for range 100 {
		p := mazegen.Awkward(rng, 1<<(1+rng.IntN(7)), 1<<rng.IntN(10), 200)
		if _, err := solverNamed(t, tuned.Delegate(p), variant.Options{}).Solve(p); err != nil {
			t.Errorf("side %d, %d runners: %s gives %v", p.Board.Side, len(p.Runners), tuned.Delegate(p), err)
		}
	}
}

// In a game this short, pacing would not win back what it spends on pictures of the walls.
func TestTunedLetsAWideCrowdSleepThroughAShortGame(t *testing.T) {
	tuned := solverNamed(t, "tuned", variant.Options{}).(interface{ Delegate(*maze.Problem) string })
	p := mazegen.Game(rand.New(rand.NewPCG(1, 16)), mazegen.Shape{Side: 256, Runners: 1000, Walls: 0.3})
	for turns, want := range map[int]string{200: "sleeping", 4000: "pacing"} {
		if p.Turns = turns; tuned.Delegate(p) != want {
			t.Errorf("for %d turns tuned names %q, want %q", turns, tuned.Delegate(p), want)
		}
	}
}

func TestTunedAllocatesNothing(t *testing.T) {
	rng, tuned := rand.New(rand.NewPCG(1, 8)), solverNamed(t, "tuned", variant.Options{})
	games := []*maze.Problem{drawn(3, "R9", "9E")}
	for range 50 {
		games = append(games, mazegen.Mixed(rng), mazegen.Hard(rng), mazegen.Awkward(rng, 200, 400, 200))
	}
	allocations := testing.AllocsPerRun(1, func() {
		for _, p := range games {
			if _, err := tuned.Solve(p); err != nil {
				t.Fatal(err)
			}
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations in %d games", allocations, len(games))
	}
}

func allocatedBy(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestDeclineComesBeforeAllocation(t *testing.T) {
	const budget = 64 << 10
	p := mazegen.Game(rand.New(rand.NewPCG(1, 9)), mazegen.Shape{Side: 512, Runners: 10, Turns: 10})
	for _, v := range maze.Solvers() {
		var err error
		allocated := allocatedBy(func() { _, err = v.New(variant.Options{MaxMemory: budget}).Solve(p) })
		if !isDecline(err) || allocated > budget {
			t.Errorf("%s allocates %d bytes and returns %v", v.Name, allocated, err)
		}
	}
}

// A wide board and a crowd each fit the budget, though their buffers together do not.
func TestEarlierGamesDoNotCrowdOutLaterOnes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 10))
	wide := mazegen.Game(rng, mazegen.Shape{Side: 300, Runners: 2, Turns: 2})
	crowded := mazegen.Game(rng, mazegen.Shape{Side: 8, Runners: 5000, Turns: 2})
	plain := solverNamed(t, "plain", variant.Options{MaxMemory: 100_000})
	for _, p := range []*maze.Problem{wide, crowded, wide} {
		var err error
		allocated := allocatedBy(func() { _, err = plain.Solve(p) })
		if err != nil || allocated < 80_000 {
			t.Fatalf("got %v after allocating %d bytes; want an answer, in new buffers", err, allocated)
		}
	}
}

func TestProgressLeavesTheAnswerAlone(t *testing.T) {
	p := mazegen.Game(rand.New(rand.NewPCG(1, 11)), mazegen.Shape{Side: 512, Runners: 500, Turns: 500, Walls: 0.3})
	for _, name := range []string{"plain", "tuned"} {
		var reports []int64
		got, err := solverNamed(t, name, variant.Options{Progress: func(done, total int64) {
			if done >= total || total != int64(p.Turns) {
				t.Errorf("%s reports %d of %d", name, done, total)
			}
			reports = append(reports, done)
		}}).Solve(p)
		want, _ := solverNamed(t, name, variant.Options{}).Solve(p)
		if err != nil || got != want || len(reports) < 2 || !slices.IsSorted(reports) {
			t.Errorf("%s gives %+v, %v after reports %v; want %+v", name, got, err, reports, want)
		}
	}
}
