// Package suite holds the built-in comparisons: the hot paths of the three
// problems, and their whole solvers. `hotpath bench` runs them, and so does
//
//	go test -bench . ./bench/suite
//
// Each comparison has a benchmark function of its name in a test file.
package suite

import (
	"slices"
	"testing"

	"example.com/hotpath/bench"
)

// An Entry describes a comparison.
type Entry struct {
	Name     string         `json:"name"`
	About    string         `json:"about"`
	Variants []EntryVariant `json:"variants"`
}

// An EntryVariant describes one of a comparison's variants.
type EntryVariant struct {
	Name string `json:"name"`
	Idea string `json:"idea"`
}

// List describes the comparisons, without building their workloads.
func List() []Entry {
	var entries []Entry
	for _, c := range comparisons() {
		entries = append(entries, c.Entry)
	}
	return entries
}

// A comparison is a bench.Comparison of any types, with its name.
type comparison struct {
	Entry
	run func(*testing.B)
}

func comparisons() []comparison {
	return slices.Concat(mazeComparisons(), marbleComparisons(), outlineComparisons())
}

func define[In, Out any](name string, c bench.Comparison[In, Out]) comparison {
	entry := Entry{Name: name, About: c.About}
	for _, v := range c.Variants {
		entry.Variants = append(entry.Variants, EntryVariant{Name: v.Name, Idea: v.Idea})
	}
	return comparison{Entry: entry, run: c.Run}
}
