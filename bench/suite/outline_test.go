package suite

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"example.com/hotpath/impl/outline"
	"example.com/hotpath/internal/gen/outlinegen"
)

func BenchmarkOutlineSolve(b *testing.B) { run(b) }

func TestShownOutlineParses(t *testing.T) {
	want := outlinegen.Lattice(rand.New(rand.NewPCG(1, 0)), 6)
	got, err := outline.Parse("shown", strings.NewReader(showOutline(want)))
	if err != nil || !reflect.DeepEqual(got, []outline.Problem{*want}) {
		t.Errorf("parsed %v, %v; want %v", got, err, *want)
	}
}

func TestOnlyCasesOfManySecondsAreTooSlow(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct {
		terrain string
		p       *outline.Problem
		want    []string
	}{
		{"lattice of 2000", outlinegen.Lattice(rng, 2000), nil},
		{"lattice of 4000", outlinegen.Lattice(rng, 4000), []string{"baseline", "plain"}},
		{"lattice of 8000", outlinegen.Lattice(rng, 8000), []string{"baseline", "plain", "corners"}},
		{"stairs of 4096", outlinegen.Stairs(rng, 4096), nil},
	} {
		var spared []string
		for _, solver := range outline.Solvers() {
			if outlineTooSlow(solver.Name, c.p) != nil {
				spared = append(spared, solver.Name)
			}
		}
		if !reflect.DeepEqual(spared, c.want) {
			t.Errorf("%s: spared %v, want %v", c.terrain, spared, c.want)
		}
	}
}
