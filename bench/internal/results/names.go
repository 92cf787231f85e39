package results

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
)

// A namesake is a comparison of one part, measured or not, whose name may have to change.
type namesake struct {
	name, pkg, run string
}

// nameApart renames the parts' comparisons that share a name, along with all
// that refers to them: kernels, and entries for what was not measured.
func nameApart(parts []part) {
	type inPart struct {
		part int
		name string
	}
	type inPackage struct {
		part      int // or anyPart
		pkg, name string
	}
	const anyPart = -1
	var all []*namesake
	measured, kernels, byName := map[*record.Comparison]*namesake{}, map[inPackage]*namesake{}, map[inPart]*namesake{}
	for i, p := range parts {
		for j := range p.run.Comparisons {
			c := &p.run.Comparisons[j]
			n := &namesake{c.Name, c.Package, p.run.Origins[c.Origin].Name}
			all, measured[c], byName[inPart{i, c.Name}] = append(all, n), n, n
			kernels[inPackage{i, c.Package, c.Name}] = n
			kernels[inPackage{anyPart, c.Package, c.Name}] = cmp.Or(kernels[inPackage{anyPart, c.Package, c.Name}], n)
		}
		for _, name := range mentions(p.run) {
			if key := (inPart{i, *name}); byName[key] == nil {
				byName[key] = &namesake{name: *name, run: p.run.Origins[0].Name}
				all = append(all, byName[key])
			}
		}
	}
	for again := true; again; { // a new name may clash in its turn
		again = renameClashes(all)
	}
	for i, p := range parts {
		for j := range p.run.Comparisons {
			c := &p.run.Comparisons[j]
			// Shards may part a whole from its kernel.
			if kernel := cmp.Or(kernels[inPackage{i, c.Package, c.Kernel}], kernels[inPackage{anyPart, c.Package, c.Kernel}]); kernel != nil {
				c.Kernel = kernel.name
			}
			c.Name = measured[c].name
		}
		for _, name := range mentions(p.run) {
			*name = byName[inPart{i, *name}].name
		}
	}
}

// mentions returns the names of comparisons in a run's entries for what it did not time.
func mentions(run *record.Run) (names []*string) {
	for i := range run.Unmeasured {
		names = append(names, &run.Unmeasured[i].Comparison)
	}
	for i := range run.Unaffected {
		names = append(names, &run.Unaffected[i].Comparison)
	}
	return names
}

// renameClashes tells those of one name apart by the first thing that does so:
// package, run, or position. It reports whether there were any.
func renameClashes(all []*namesake) (found bool) {
	clashes := map[string][]*namesake{}
	for _, n := range all {
		clashes[n.name] = append(clashes[n.name], n)
	}
	for _, clash := range clashes {
		if len(clash) == 1 {
			continue
		}
		found = true
		byPackage := func(n *namesake) string { return path.Base(n.pkg) + "." + n.name }
		byRun := func(n *namesake) string { return n.name + "@" + n.run }
		if !tryNames(clash, byPackage) && !tryNames(clash, byRun) {
			for i, n := range clash {
				n.name = fmt.Sprint(n.name, "@", i+1)
			}
		}
	}
	return found
}

// tryNames renames the namesakes if that gives each a name of its own.
func tryNames(clash []*namesake, rename func(*namesake) string) bool {
	names := make([]string, len(clash))
	for i, n := range clash {
		if names[i] = strings.Join(strings.Fields(rename(n)), "_"); strings.HasPrefix(names[i], ".") {
			return false // it has no package
		}
	}
	if len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names) {
		return false
	}
	for i, n := range clash {
		n.name = names[i]
	}
	return true
}
