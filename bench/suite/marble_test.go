package suite

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/hotpath/impl/marble"
	"example.com/hotpath/internal/gen/marblegen"
)

func BenchmarkMarbleVisited(b *testing.B)      { run(b) }
func BenchmarkMarbleVisitedWhole(b *testing.B) { run(b) }
func BenchmarkMarbleRoll(b *testing.B)         { run(b) }
func BenchmarkMarbleRollWhole(b *testing.B)    { run(b) }
func BenchmarkMarbleSolve(b *testing.B)        { run(b) }

// A search tilts the states that its visited set found new, in that order, until
// it wins. So a faithful replay of the one begins with the trace of the other.
func TestMarbleReplayRepeatsTheSearch(t *testing.T) {
	trace := traceSearch(marblegen.Hard(rand.New(rand.NewPCG(1, 1))))
	if len(trace.tilted) < 7 {
		t.Fatalf("a search of 7 tilts or more tilted %d states", len(trace.tilted))
	}
	for _, v := range marbleVisited().Variants {
		fresh := v.New()(trace)
		if diff := cmp.Diff(trace.tilted, fresh[:len(trace.tilted)]); diff != "" {
			t.Errorf("%s (-tilted +new):\n%s", v.Name, diff)
		}
	}
}

func TestShownBoardParses(t *testing.T) {
	p := marblegen.Mixed(rand.New(rand.NewPCG(1, 1)))
	parsed, err := marble.Parse("shown", strings.NewReader(showBoard(p)))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]marble.Problem{*p}, parsed); diff != "" {
		t.Error(diff)
	}
}
