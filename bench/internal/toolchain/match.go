package toolchain

import (
	"cmp"
	"slices"
)

// A Benchmark is one benchmark function across the sides of a run.
type Benchmark struct {
	ImportPath string
	Function   string     // with its prefix
	Packages   []*Package // one for each side; nil where it is absent
	Absent     []string   // one for each side: why it is absent there, or empty
}

// Benchmarks matches up the benchmarks of the sides. Those of the last side
// come first, in the order of its packages and their source.
func Benchmarks(sides []*Side) []Benchmark {
	var all []Benchmark
	seen := map[[2]string]bool{}
	for _, side := range slices.Backward(sides) {
		for _, p := range side.Packages {
			for _, function := range p.Benchmarks {
				if key := [2]string{p.counterpart, function}; !seen[key] {
					seen[key] = true
					all = append(all, match(sides, p.counterpart, function))
				}
			}
		}
	}
	return all
}

func match(sides []*Side, importPath, function string) Benchmark {
	b := Benchmark{ImportPath: importPath, Function: function, Packages: make([]*Package, len(sides)), Absent: make([]string, len(sides))}
	for i, side := range sides {
		if b.Packages[i] = side.holder(importPath, function); b.Packages[i] == nil {
			b.Absent[i] = cmp.Or(side.lacks[importPath], "it does not exist") + " " + side.Where
		}
	}
	return b
}

// holder returns the package in which the side has a benchmark, or nil.
func (s *Side) holder(importPath, function string) *Package {
	for _, p := range s.Packages {
		if p.counterpart == importPath && slices.Contains(p.Benchmarks, function) {
			return p
		}
	}
	return nil
}
