package run

import (
	"testing"

	"example.com/hotpath/bench/internal/toolchain"
)

func targetIn(importPath, function string) *target {
	return &target{Benchmark: toolchain.Benchmark{Function: function, ImportPath: importPath}}
}

func TestNamesakesGetAsMuchOfTheirPathAsTellsThemApart(t *testing.T) {
	targets := []*target{
		targetIn("m/json/v1", "BenchmarkRead"), targetIn("m/xml/v1", "BenchmarkRead"),
		targetIn("m/csv", "BenchmarkRead"), targetIn("m/csv", "BenchmarkWrite"),
	}
	qualifyNamesakes(targets)
	if got, want := listNames(targets), "json.v1.Read, xml.v1.Read, csv.Read, Write"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRunMatchesComparisonNames(t *testing.T) {
	read := targetIn("m/csv", "BenchmarkRead")
	read.prefix = "csv."
	for pattern, want := range map[string]bool{"": true, "^Read$": true, `^csv\.`: true, "^BenchmarkRead$": true, "mark": false, "Write": false, "(?i)write|READ": true, "Write/a|Read/b": true} {
		p, err := parsePattern(pattern)
		if got, _ := p.filter(read)(read.Function); got != want || err != nil {
			t.Errorf("--run %q: got %v, %v", pattern, got, err)
		}
	}
}

func TestEveryComparisonIsInExactlyOneShard(t *testing.T) {
	for i := range 10 {
		holders := 0
		for _, text := range []string{"1/3", "2/3", "3/3"} {
			var shard Shard
			if err := shard.Set(text); err != nil {
				t.Fatal(err)
			}
			if shard.has(i) {
				holders++
			}
		}
		if holders != 1 {
			t.Errorf("comparison %d is in %d shards", i, holders)
		}
	}
	for _, text := range []string{"0/3", "4/3", "3", "a/b", "1/2/3", ""} {
		if new(Shard).Set(text) == nil {
			t.Errorf("%q passed for a shard", text)
		}
	}
}
