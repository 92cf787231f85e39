package marble_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/hotpath/impl/marble"
	"example.com/hotpath/impl/marble/internal/lanes"
	"example.com/hotpath/impl/marble/internal/marbletest"
	"example.com/hotpath/impl/marble/internal/small"
	"example.com/hotpath/impl/marble/roll"
	"example.com/hotpath/impl/marble/visited"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/gen/marblegen"
	"example.com/hotpath/internal/oracle/marbleoracle"
)

var judges = []marble.Judge{marble.Judge13460, marble.Judge13459, marble.Judge15644, marble.Judge15653}

// A panel is one instance of each solver, reused from board to board.
type panel map[string]marble.Solver

func newPanel(options variant.Options, names ...string) panel {
	solvers := panel{}
	for _, v := range marble.Solvers() {
		if len(names) == 0 || slices.Contains(names, v.Name) {
			solvers[v.Name] = v.New(options)
		}
	}
	return solvers
}

// check requires that every solver gives want, with a path that replays, unless
// p is outside its stated range.
func (solvers panel) check(t *testing.T, p *marble.Problem, want int) {
	t.Helper()
	cells := bytes.Clone(p.Cells)
	for name, solver := range solvers {
		got, err := solver.Solve(p)
		if outOfRange(name, p) {
			if !isDecline(err) {
				t.Fatalf("%s gave %v, %v for a board outside its range", name, got, err)
			}
			continue
		}
		if err == nil {
			err = checkAnswer(p, got, want)
		}
		if err != nil || !bytes.Equal(cells, p.Cells) {
			t.Fatalf("%s, judge %s: got %q, want %d tilts and the board unchanged: %v\n%s",
				name, p.Judge, got, want, err, marbletest.Picture(p))
		}
	}
}

func checkAnswer(p *marble.Problem, got marble.Answer, want int) error {
	if p.Judge != marble.Judge15644 || want == marble.Unsolved {
		if got != (marble.Answer{Judge: p.Judge, Tilts: want}) {
			return errors.New("wrong answer")
		}
		return nil
	}
	if got.Judge != p.Judge || got.Tilts != want || len(got.Path()) != want {
		return errors.New("wrong length")
	}
	return marbleoracle.Replay(p, got.Path())
}

func outOfRange(name string, p *marble.Problem) bool {
	large := max(p.Rows, p.Cols) > small.MaxSide
	switch name {
	case "bitboard":
		return large
	case "simd":
		return large || !small.HasSIMD
	case "lanes":
		return large || !lanes.Available || p.Judge == marble.Judge15644 || p.Judge == marble.Judge15653
	case "corridors":
		return p.Judge == marble.Judge15644
	}
	return false
}

func isDecline(err error) bool {
	_, ok := errors.AsType[*variant.DeclinedError](err)
	return ok
}

func TestBoardsWorkedFromTheRules(t *testing.T) {
	solvers := newPanel(variant.Options{})
	for _, c := range []struct {
		name, picture string
		tilts         int
	}{
		{"red leaves blue behind", "##### #BOR# #####", 1},
		{"blue follows red in", "###### #O.RB# ######", marble.Unsolved},
		{"blue goes in first", "### #R# #B# #O# ###", marble.Unsolved},
		{"the hole is walled off", "###### #RB#O# ######", marble.Unsolved},
		{"round a corner", "##### #R.## ##.## ##OB# #####", 2},
		{"red stops against blue above the hole", "###### #R..B# ###O## ######", 2},
		{"a lone red would roll past", "####### #R...## ###O#B# #######", marble.Unsolved},
		{"ten steps down", `##########
			#R.#######
			##..######
			###..#####
			####..####
			#####..###
			######O#B#
			##########`, 10},
		{"eleven steps down", `##########
			#R.#######
			##..######
			###..#####
			####..####
			#####..###
			#B####.O##
			##########`, 11},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := marbletest.Drawn(c.picture)
			if err := p.Validate(); err != nil {
				t.Fatal(err)
			}
			for _, p.Judge = range judges {
				want := c.tilts
				if want > 10 && p.Judge != marble.Judge15653 {
					want = marble.Unsolved
				}
				if got := marbleoracle.Fewest(p); got != want {
					t.Errorf("the oracle gives %d for judge %s, want %d", got, p.Judge, want)
				}
				solvers.check(t, p, want)
			}
		})
	}
}

func TestSolversMatchTheOracle(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	solvers := newPanel(variant.Options{})
	for i := range 2000 {
		var p *marble.Problem
		switch {
		case i%20 == 0:
			p = marbletest.Board(rng, 36)
		case i%4 == 0:
			p = marblegen.Hard(rng)
		default:
			p = marbletest.Board(rng, 11)
		}
		for _, p.Judge = range judges {
			solvers.check(t, p, marbleoracle.Fewest(p))
		}
	}
}

func TestEveryCompositionMatchesTheOracle(t *testing.T) {
	solvers := panel{}
	for _, set := range visited.Variants() {
		for _, roller := range roll.Variants() {
			solvers[set.Name+"+"+roller.Name] = marble.Compose(set, roller, variant.Options{})
		}
	}
	rng := rand.New(rand.NewPCG(2, 2))
	for i := range 400 {
		p := marbletest.Board(rng, 16)
		p.Judge = judges[i%len(judges)]
		solvers.check(t, p, marbleoracle.Fewest(p))
	}
}

func TestOlderCPUsDeclineOrAnswer(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for _, feature := range []*bool{&lanes.HasAVX512, &lanes.Available, &small.HasSIMD} {
		was := *feature
		t.Cleanup(func() { *feature = was })
		*feature = false
		solvers := newPanel(variant.Options{}, "simd", "lanes", "tuned")
		for range 100 {
			p := marblegen.Hard(rng)
			solvers.check(t, p, marbleoracle.Fewest(p))
		}
	}
}

func TestTunedNamesADelegateThatTakesTheBoard(t *testing.T) {
	solvers := newPanel(variant.Options{})
	tuned := solvers["tuned"].(interface{ Delegate(*marble.Problem) string })
	rng := rand.New(rand.NewPCG(5, 5))
	for _, side := range []int{5, 10, 11, 32, 64, 100} {
		p := marblegen.TenTilts(rng, side)
		for _, p.Judge = range judges {
			name := tuned.Delegate(p)
			if name == "" && (side <= 10 || side >= 32 && p.Judge == marble.Judge15653) {
				t.Errorf("side %d, judge %s: no delegate", side, p.Judge)
			}
			if name != "" && (solvers[name] == nil || outOfRange(name, p)) {
				t.Errorf("side %d, judge %s: the delegate %q cannot run", side, p.Judge, name)
			}
		}
	}
}

func TestTunedAllocatesNothingAtJudgeSize(t *testing.T) {
	tuned := newPanel(variant.Options{})["tuned"]
	rng := rand.New(rand.NewPCG(4, 4))
	pool := slices.Concat(marblegen.Pool(rng, 200, marblegen.Mixed), marblegen.Pool(rng, 200, marblegen.Hard))
	allocations := testing.AllocsPerRun(1, func() {
		for _, p := range pool {
			for _, p.Judge = range judges {
				if _, err := tuned.Solve(p); err != nil {
					t.Fatal(err)
				}
			}
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
