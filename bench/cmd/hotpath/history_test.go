package main

import (
	"slices"
	"testing"
)

func TestSpreadKeepsBothEndsAndNeverPicksACommitTwice(t *testing.T) {
	for count := 2; count < 100; count++ {
		picks := spread(count, mostCommits)
		all := slices.Concat(picks...)
		if len(picks) != min(count, mostCommits) || slices.ContainsFunc(picks, func(p []int) bool { return len(p) == 0 }) ||
			all[0] != 0 || all[len(all)-1] != count-1 || !slices.IsSorted(all) || len(slices.Compact(slices.Clone(all))) != len(all) {
			t.Errorf("of %d commits it picks %v", count, picks)
		}
	}
}
