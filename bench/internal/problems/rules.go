package problems

import (
	"context"
	"embed"
	"fmt"
	"io"
	"iter"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"example.com/hotpath/bench/internal/replay"
	"example.com/hotpath/impl/variant"
)

// A solver is the Solver of any of the problems.
type solver[P, A any] interface {
	Solve(*P) (A, error)
}

// rules is a Judge made of one problem's functions, where P is a case and A its answer.
type rules[P any, A fmt.Stringer, S solver[P, A]] struct {
	name, title string
	solvers     []variant.Variant[S]
	generators  []func(*rand.Rand) *P // each as likely

	parse    func(name string, r io.Reader) ([]P, error)
	format   func(*P) string
	validate func(*P) error
	breaks   func(*P) []string
	simpler  func(*P) iter.Seq[*P] // may yield invalid cases
	replay   func(*P) (replay.Replay, error)
	compare  func(p *P, answer A, output string) (wrong string)
}

func (r *rules[P, A, S]) Name() string   { return r.name }
func (r *rules[P, A, S]) String() string { return r.title }

func (r *rules[P, A, S]) Solvers() (names []string) {
	for _, s := range r.solvers {
		names = append(names, s.Name)
	}
	return names
}

func (r *rules[P, A, S]) Read(ctx context.Context, name string, stdin io.Reader) ([]Case, error) {
	return abandonable(ctx, func() (cases []Case, err error) {
		parsed, err := r.read(name, stdin)
		for i := range parsed {
			cases = append(cases, instance[P, A, S]{r, &parsed[i]})
		}
		return cases, err
	})
}

func isStdin(name string) bool { return name == "" || name == "-" }

func (r *rules[P, A, S]) read(name string, stdin io.Reader) ([]P, error) {
	if isStdin(name) {
		return r.parse("stdin", stdin)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return r.parse(name, file)
}

// cornerFiles holds each problem's corner cases. The first is the most trivial.
//
//go:embed corners/*.in
var cornerFiles embed.FS

func (r *rules[P, A, S]) corners() []P {
	file, err := cornerFiles.Open("corners/" + r.name + ".in")
	if err != nil {
		panic(err) // the files are in this package
	}
	cases, err := r.parse(r.name, file)
	if err != nil {
		panic(err)
	}
	return cases
}

func (r *rules[P, A, S]) Trivial() Case { return instance[P, A, S]{r, &r.corners()[0]} }

func (r *rules[P, A, S]) Generate(seed uint64, count int) iter.Seq[Case] {
	return func(yield func(Case) bool) {
		corners, seen, rng := r.corners(), map[string]bool{}, rand.New(rand.NewPCG(seed, 0))
		for i := 0; len(seen) < count; i++ {
			c := instance[P, A, S]{rules: r}
			if i < min(len(corners), count/2) {
				c.p = &corners[i]
			} else {
				c.p = r.generators[rng.IntN(len(r.generators))](rng)
			}
			if input := c.Input(); !seen[input] && len(c.Breaks()) == 0 {
				if seen[input] = true; !yield(c) {
					return
				}
			}
		}
	}
}

func (r *rules[P, A, S]) Time(ctx context.Context, solver string, cases []Case, length time.Duration) (time.Duration, error) {
	chosen, err := variant.Find(r.solvers, solver)
	if err != nil {
		return 0, err
	}
	s, own := chosen.New(variant.Options{}), make([]*P, len(cases))
	for i, c := range cases {
		own[i] = c.(instance[P, A, S]).p
	}
	return abandonable(ctx, func() (time.Duration, error) {
		best := time.Duration(math.MaxInt64)
		for begin := time.Now(); ; {
			start := time.Now()
			for _, p := range own {
				if _, err := s.Solve(p); err != nil {
					return 0, fmt.Errorf("it declines a case: %w", err)
				}
			}
			if best = min(best, max(1, time.Since(start))); time.Since(begin) >= length {
				return best, nil
			}
		}
	})
}

// An instance is a Case under some rules.
type instance[P any, A fmt.Stringer, S solver[P, A]] struct {
	rules *rules[P, A, S]
	p     *P
}

func (c instance[P, A, S]) Input() string    { return c.rules.format(c.p) }
func (c instance[P, A, S]) Breaks() []string { return c.rules.breaks(c.p) }

func (c instance[P, A, S]) Verify(ctx context.Context, output string) (answer, wrong string, err error) {
	tuned, err := variant.Find(c.rules.solvers, "tuned")
	if err != nil {
		return "", "", err
	}
	right, err := abandonable(ctx, func() (A, error) { return tuned.New(variant.Options{}).Solve(c.p) })
	if err != nil {
		return "", "", err
	}
	return right.String(), c.rules.compare(c.p, right, output), nil
}

func (c instance[P, A, S]) Simpler(ctx context.Context) iter.Seq[Case] {
	return func(yield func(Case) bool) {
		broken := c.Breaks()
		isNew := func(constraint string) bool { return !slices.Contains(broken, constraint) }
		for p := range c.rules.simpler(c.p) {
			next := instance[P, A, S]{c.rules, p}
			if ctx.Err() != nil || c.rules.validate(p) == nil && !slices.ContainsFunc(next.Breaks(), isNew) && !yield(next) {
				return
			}
		}
	}
}

func (c instance[P, A, S]) Replay() (replay.Replay, error) {
	r, err := c.rules.replay(c.p)
	if err == nil {
		r.Input = c.Input()
	}
	return r, err
}

// broken returns the constraints that are not kept, in order of their text.
func broken(kept map[string]bool) (constraints []string) {
	for constraint, ok := range kept {
		if !ok {
			constraints = append(constraints, constraint)
		}
	}
	slices.Sort(constraints)
	return constraints
}
