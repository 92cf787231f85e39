package naming

import (
	"fmt"
	"strings"
	"testing"

	"example.com/hotpath/bench/internal/record"
)

func TestSplit(t *testing.T) {
	for _, tt := range [][3]string{
		{"BenchmarkSum/size=8/impl=loop", "", "Sum|size=8|loop"},
		{"BenchmarkSum/impl=loop/size=8/dense", "", "Sum|size=8/dense|loop"},
		{"BenchmarkSum/algo=x/impl=loop", "algo", "Sum|impl=loop|x"},
		{"BenchmarkSum/simpl=x/impl=", "", "Sum|simpl=x/impl=|Sum"},
		{"BenchmarkSum", "", "Sum||Sum"},
		{"Benchmark/impl=a", "", "Benchmark||a"},
	} {
		comparison, workload, impl := Split(tt[0], tt[1])
		if got := comparison + "|" + workload + "|" + impl; got != tt[2] {
			t.Errorf("Split(%q, %q) = %s, want %s", tt[0], tt[1], got, tt[2])
		}
	}
}

func TestMarkSweeps(t *testing.T) {
	for workloads, want := range map[string]string{
		"size=8 size=64":           ":8 :64",
		"a/n=1 b/n=1 a/n=2":        "a:1 :0 a:2",
		"size-16/x size-1024/x":    "x:16 x:1024",
		"8 64 512 odd":             ":8 :64 :512 :0",
		"1 2 3 4 5 6 7 8":          ":0 :0 :0 :0 :0 :0 :0 :0",
		"8/8 8/64 8/512":           ":0 :0 :0",
		"n=8/size=1 n=64/size=1":   ":0 :0",
		"size=8 n=8":               ":0 :0",
		"size=0 size=4 size=8":     ":0 :4 :8",
		"seed=1 seed=10 seed=1000": ":0 :0 :0",
	} {
		var tables []record.Table
		for _, w := range strings.Fields(workloads) {
			tables = append(tables, record.Table{Workload: w})
		}
		MarkSweeps(tables)
		var got []string
		for _, table := range tables {
			got = append(got, fmt.Sprint(table.Sweep, ":", table.Size))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", workloads, got, want)
		}
	}
}

func TestSizesWithUnits(t *testing.T) {
	for text, want := range map[string]int{
		"16B": 16, "4kB": 4096, "4KiB": 4096, "64kb": 65536, "1.5MB": 3 << 19, "10k": 10_000, "2M": 2_000_000,
		"1e6": 1_000_000, "10_000": 10_000, "5m": 0, "5ms": 0, "1.5": 0, "1e99": 0,
	} {
		tables := []record.Table{{Workload: "size=8"}, {Workload: "size=" + text}}
		if MarkSweeps(tables); tables[1].Size != want {
			t.Errorf("%s is the size %d, want %d", text, tables[1].Size, want)
		}
	}
}
