package run

import (
	"testing"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/toolchain"
)

func TestOnlyCodeThatMayRunCIsWarnedOf(t *testing.T) {
	withC := site{pkg: &toolchain.Package{UsesCgo: true}}
	for name, c := range map[string]struct {
		leaf *leaf
		want bool
	}{
		"a variant that calls C":      {&leaf{site: withC, served: true, variant: wire.Surveyed{CallsC: true}}, true},
		"its neighbour in pure Go":    {&leaf{site: withC, served: true}, false},
		"a benchmark built with C":    {&leaf{site: withC}, true},
		"a benchmark built with none": {&leaf{site: site{pkg: &toolchain.Package{}}}, false},
	} {
		if got := (&table{leaves: []*leaf{c.leaf}}).mayRunC(c.leaf); got != c.want {
			t.Errorf("%s: got %t, want %t", name, got, c.want)
		}
	}
}
