package export

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/hotpath/bench/internal/record"
)

func TestSidesAreTheOnlyImplInBenchText(t *testing.T) {
	table := func(procs int) record.Table {
		sample := []record.Sample{{Slices: record.Slices{Ops: []int64{2}, NS: []int64{10}}, Values: map[record.Unit]float64{"hits": 1}}}
		return record.Table{
			Workload: "impl=loop", Procs: procs, Better: map[record.Unit]record.Direction{"hits": record.Higher},
			Series: []record.Series{{Impl: "default", Builds: sample}, {Impl: "-pgo=a/b GOGC=off", Builds: sample}},
		}
	}
	run := &record.Run{
		Origins:     []record.Origin{{Machine: record.Machine{GOMAXPROCS: 1}, Settings: record.Settings{Kind: record.KindTry}}},
		Comparisons: []record.Comparison{{Name: "Sum", Variants: make([]record.Variant, 2), Tables: []record.Table{table(1), table(4)}}},
	}
	const want = `Unit hits better=higher
BenchmarkSum/variant=loop/impl=default 2 5 ns/op 1 hits
BenchmarkSum/variant=loop/impl=-pgo=a_b_GOGC=off 2 5 ns/op 1 hits
BenchmarkSum/variant=loop/impl=default-4 2 5 ns/op 1 hits
BenchmarkSum/variant=loop/impl=-pgo=a_b_GOGC=off-4 2 5 ns/op 1 hits
`
	var got strings.Builder
	if err := BenchText(&got, run); err != nil || got.String() != want {
		t.Errorf("%v\n%s", err, cmp.Diff(want, got.String()))
	}
}
