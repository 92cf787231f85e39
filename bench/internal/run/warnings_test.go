package run

import (
	"slices"
	"testing"
	"time"

	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/toolchain"
)

func TestSpecialCasesAreWarnedOfOnlyWhereTheyApply(t *testing.T) {
	withC, withoutC := site{pkg: &toolchain.Package{UsesCgo: true}}, site{pkg: &toolchain.Package{}}
	for name, tt := range map[string]struct {
		benchmark benchmark
		want      []record.WarningKind
	}{
		"a variant that calls C":      {benchmark{site: withC, library: &wire.Result{}, variant: wire.Surveyed{CallsC: true}}, []record.WarningKind{record.Placement}},
		"its neighbour in pure Go":    {benchmark{site: withC, library: &wire.Result{}}, nil},
		"a benchmark built with C":    {benchmark{site: withC}, []record.WarningKind{record.Placement}},
		"a benchmark built with none": {benchmark{site: withoutC}, nil},
		"slow set-up":                 {benchmark{site: withoutC, setUp: 2 * time.Second}, []record.WarningKind{record.SetUp}},
	} {
		measured, n := twins(time.Microsecond), &notes{config: &Config{}}
		measured.Rule = &record.Rule{}
		for _, c := range measured.contenders {
			c.benchmark = &tt.benchmark
		}
		warnOfSpecialCases(&comparison{tables: []*table{measured}}, n)
		var got []record.WarningKind
		for _, w := range n.run.Warnings {
			got = append(got, w.Kind)
		}
		if !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %v, want %v", name, got, tt.want)
		}
	}
}
