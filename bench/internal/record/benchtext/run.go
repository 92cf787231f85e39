// Package benchtext reads the output of `go test -bench`, as people save and
// paste it, and makes a run of it. Nothing is known of how that was measured, so
// its tables are marked as unpaired.
package benchtext

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/naming"
)

// A sourced result knows the index of its source.
type sourced struct {
	Result
	source int
}

// Run gathers the files into a run. Where several sources hold the same benchmark,
// each is a variant; elsewhere variants are told apart by the key in their names.
// Comparisons from different packages may share a name.
func Run(files []*File, key string) (*record.Run, error) {
	run := &record.Run{Format: record.Format}
	sources := sourcesOf(files, key)
	for _, s := range sources {
		run.Origins = append(run.Origins, record.Origin{Name: s.label, Machine: s.machine()})
	}
	for _, f := range files {
		run.Warnings = append(run.Warnings, f.warnings...)
	}
	functions, results := byFunction(sources, key)
	for _, id := range functions {
		c := record.Comparison{Name: id.name, Package: id.pkg, Origin: results[id][0].source}
		bySource := repeatedAcrossSources(results[id])
		fill(&c, results[id], sources, func(r sourced) (workload, impl string) {
			if bySource {
				_, workload, _ = strings.Cut(r.Name, "/")
				return workload, sources[r.source].label
			}
			_, workload, impl = naming.Split(r.Name, key)
			return workload, impl
		})
		run.Comparisons = append(run.Comparisons, c)
		run.Warnings = append(run.Warnings, mixedMachines(c.Name, results[id], run.Origins)...)
	}
	if err := run.CheckLimits(); err != nil {
		return nil, fmt.Errorf("%s: %w", files[0].path, err)
	}
	for _, c := range run.Comparisons {
		naming.MarkSweeps(c.Tables)
	}
	run.Warnings = slices.Concat(run.Warnings, keptApart(functions, results), absentKey(files, key))
	return run, nil
}

// byFunction groups the results by top-level benchmark, in the order first seen.
// Pasted results often lack their pkg: line, and join the only package that has that function.
func byFunction(sources []source, key string) (functions []benchmark, results map[benchmark][]sourced) {
	onlyPackage := map[string]string{} // empty for a function that several have
	for _, s := range sources {
		for _, r := range s.results {
			name, _, _ := naming.Split(r.Name, key)
			switch known, seen := onlyPackage[name]; {
			case r.config.pkg() == "":
			case !seen:
				onlyPackage[name] = r.config.pkg()
			case known != r.config.pkg():
				onlyPackage[name] = ""
			}
		}
	}
	results = map[benchmark][]sourced{}
	for i, s := range sources {
		for _, r := range s.results {
			name, _, _ := naming.Split(r.Name, key)
			id := benchmark{cmp.Or(r.config.pkg(), onlyPackage[name]), name}
			if results[id] == nil {
				functions = append(functions, id)
			}
			results[id] = append(results[id], sourced{r, i})
		}
	}
	return functions, results
}

// keptApart warns, once, that sources which might be compared name different packages.
func keptApart(functions []benchmark, results map[benchmark][]sourced) []record.Warning {
	earlier := map[string]benchmark{} // of those that only one source has
	for _, id := range functions {
		all := results[id]
		if all[0].source != all[len(all)-1].source {
			continue
		}
		if other, seen := earlier[id.name]; seen && results[other][0].source != all[0].source {
			return []record.Warning{{
				Kind:    record.Incomplete,
				Message: fmt.Sprintf("The results of %s are not compared, as their pkg: lines differ: %q and %q.", id.name, other.pkg, id.pkg),
				Advice:  "If they are one package, make those lines the same.",
			}}
		}
		earlier[id.name] = id
	}
	return nil
}

// absentKey warns of a key that the user chose and nothing has.
func absentKey(files []*File, key string) []record.Warning {
	hasKey := func(f *File) bool {
		return slices.ContainsFunc(f.results, func(r Result) bool { return strings.Contains(r.Name, "/"+key+"=") || r.config.values[key] != "" })
	}
	if key == "" || key == naming.DefaultKey || slices.ContainsFunc(files, hasKey) {
		return nil
	}
	return []record.Warning{{
		Kind: record.Incomplete, Message: fmt.Sprintf("No benchmark has %s= in its name.", key),
		Advice: "Give --key what stands before the sign, as algo does in Sort/algo=heap.",
	}}
}

func repeatedAcrossSources(results []sourced) bool {
	sourceOf := map[string]int{}
	for _, r := range results {
		if source, seen := sourceOf[r.Name]; seen && source != r.source {
			return true
		}
		sourceOf[r.Name] = r.source
	}
	return false
}

// mixedMachines passes over what one of the texts does not say.
func mixedMachines(name string, results []sourced, origins []record.Origin) []record.Warning {
	first := origins[results[0].source].Machine
	differ := func(a, b string) bool { return a != b && a != "" && b != "" }
	if !slices.ContainsFunc(results, func(r sourced) bool {
		m := origins[r.source].Machine
		return differ(m.CPU, first.CPU) || differ(m.OS, first.OS) || differ(m.Arch, first.Arch) || m.GOMAXPROCS != first.GOMAXPROCS
	}) {
		return nil
	}
	return []record.Warning{{
		Kind: record.NotPaired, Message: fmt.Sprintf("%s compares results that differ in CPU, system or GOMAXPROCS.", name),
		Advice: "Measure them on one machine, unless the machines are what you mean to compare.",
	}}
}

// fill adds the variants and tables of a comparison, in the order first seen.
func fill(c *record.Comparison, results []sourced, sources []source, place func(sourced) (workload, impl string)) {
	tableOf, variantOf := map[string]int{}, map[string]int{}
	var cells []map[int][]Result // by table, and then by variant
	for _, r := range results {
		workload, impl := place(r)
		if _, seen := tableOf[workload]; !seen {
			tableOf[workload], cells = len(cells), append(cells, map[int][]Result{})
			c.Tables = append(c.Tables, record.Table{Workload: workload, Method: record.Unpaired})
		}
		if _, seen := variantOf[impl]; !seen {
			variantOf[impl], c.Variants = len(c.Variants), append(c.Variants, record.Variant{Name: impl})
		}
		at, variant := tableOf[workload], variantOf[impl]
		cells[at][variant] = append(cells[at][variant], r.Result)
		sources[r.source].units.Declare(&c.Tables[at], r.Values)
	}
	for i, cell := range cells {
		t := &c.Tables[i]
		t.Bytes = bytesProcessed(cell)
		for _, variant := range slices.Sorted(maps.Keys(cell)) {
			t.Series = append(t.Series, series(c.Variants[variant].Name, cell[variant], t.Bytes > 0))
		}
	}
}

// bytesProcessed returns what b.SetBytes was given, or zero unless all variants agree on it.
func bytesProcessed(cell map[int][]Result) float64 {
	var sizes []float64
	for _, variant := range slices.Sorted(maps.Keys(cell)) {
		values := cell[variant][0].Values
		sizes = append(sizes, math.Round(values[record.Throughput]*values[record.Time]/1000))
	}
	const rounding = 1.01 // the text has only a few digits
	if slices.Min(sizes) < 0 || slices.Max(sizes) > min(rounding*slices.Min(sizes), record.MaxCount) {
		return 0
	}
	return sizes[0]
}

// series leaves out the throughput if that follows from the table's Bytes.
func series(impl string, results []Result, tableHasBytes bool) record.Series {
	s := record.Series{Impl: impl}
	for _, r := range results {
		ns := max(1, int64(math.Round(r.Values[record.Time]*float64(r.Ops))))
		values := maps.Clone(r.Values)
		delete(values, record.Time)
		if tableHasBytes {
			delete(values, record.Throughput)
		}
		s.Builds = append(s.Builds, record.Sample{Slices: record.Slices{Ops: []int64{r.Ops}, NS: []int64{ns}}, Values: values})
	}
	return s
}
