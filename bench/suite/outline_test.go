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
