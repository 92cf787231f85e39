// Package benchtext makes a run of saved `go test -bench` output. Nothing is
// known of how that was measured, so its tables are marked as unpaired.
package benchtext

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/naming"
)

// A sourced line knows the index of its file.
type sourced struct {
	line
	file int
}

// Run gathers the files into a run. Where several hold the same benchmark, each
// file is a variant; elsewhere variants are told apart by the key in their names.
// Comparisons from different packages may share a name.
func Run(files []*File, key string) *record.Run {
	run := &record.Run{Format: record.Format}
	labels := labelsOf(files)
	type function struct{ pkg, name string }
	var order []function
	lines := map[function][]sourced{}
	for i, f := range files {
		run.Origins = append(run.Origins, record.Origin{Name: labels[i], Machine: f.machine})
		run.Warnings = append(run.Warnings, f.warnings...)
		for _, l := range f.lines {
			name, _, _ := naming.Split(l.name, key)
			id := function{l.pkg, name}
			if lines[id] == nil {
				order = append(order, id)
			}
			lines[id] = append(lines[id], sourced{l, i})
		}
	}
	for _, id := range order {
		c := record.Comparison{Name: id.name, Package: id.pkg, Origin: lines[id][0].file}
		byFile := repeatedAcrossFiles(lines[id])
		fill(&c, lines[id], func(l sourced) (workload, impl string) {
			if byFile {
				_, workload, _ = strings.Cut(l.name, "/")
				return workload, labels[l.file]
			}
			_, workload, impl = naming.Split(l.name, key)
			return workload, impl
		})
		run.Comparisons = append(run.Comparisons, c)
		run.Warnings = append(run.Warnings, mixedMachines(c.Name, lines[id], files)...)
	}
	run.Warnings = append(run.Warnings, absentKey(files, key)...)
	return run
}

// absentKey warns of a key that the user chose and no name has.
func absentKey(files []*File, key string) []record.Warning {
	hasKey := func(f *File) bool {
		return slices.ContainsFunc(f.lines, func(l line) bool { return strings.Contains(l.name, "/"+key+"=") })
	}
	if key == "" || key == naming.DefaultKey || slices.ContainsFunc(files, hasKey) {
		return nil
	}
	return []record.Warning{{
		Kind: record.Incomplete, Message: fmt.Sprintf("No benchmark has %s= in its name.", key),
		Advice: "Give --key what stands before the sign, as algo does in Sort/algo=heap.",
	}}
}

func repeatedAcrossFiles(lines []sourced) bool {
	fileOf := map[string]int{}
	for _, l := range lines {
		if file, seen := fileOf[l.name]; seen && file != l.file {
			return true
		}
		fileOf[l.name] = l.file
	}
	return false
}

func mixedMachines(name string, lines []sourced, files []*File) []record.Warning {
	if !slices.ContainsFunc(lines, func(l sourced) bool { return files[l.file].machine != files[lines[0].file].machine }) {
		return nil
	}
	return []record.Warning{{
		Kind: record.NotPaired, Message: fmt.Sprintf("%s compares files that differ in CPU, system or GOMAXPROCS.", name),
		Advice: "Measure them on one machine, unless the machines are what you mean to compare.",
	}}
}

// fill adds the variants and tables of a comparison, in the order first seen.
func fill(c *record.Comparison, lines []sourced, place func(sourced) (workload, impl string)) {
	var workloads []string
	cells := map[[2]string][]line{}
	for _, l := range lines {
		workload, impl := place(l)
		if !slices.Contains(workloads, workload) {
			workloads = append(workloads, workload)
		}
		if v := (record.Variant{Name: impl}); !slices.Contains(c.Variants, v) {
			c.Variants = append(c.Variants, v)
		}
		cells[[2]string{workload, impl}] = append(cells[[2]string{workload, impl}], l.line)
	}
	for _, workload := range workloads {
		t := record.Table{Workload: workload, Method: record.Unpaired}
		var processed []float64
		for _, v := range c.Variants {
			if cell := cells[[2]string{workload, v.Name}]; cell != nil {
				t.Series = append(t.Series, series(v.Name, cell))
				processed = append(processed, math.Round(cell[0].values["MB/s"]*cell[0].values["ns/op"]/1000))
			}
		}
		if slices.Max(processed) <= 1.01*slices.Min(processed) { // the text has rounded them
			t.Bytes = processed[0]
		}
		c.Tables = append(c.Tables, t)
	}
	naming.MarkSweeps(c.Tables)
}

func series(impl string, lines []line) record.Series {
	s := record.Series{Impl: impl}
	for _, l := range lines {
		ns := max(1, int64(math.Round(l.values["ns/op"]*float64(l.ops))))
		sample := record.Sample{Slices: record.Slices{Ops: []int64{l.ops}, NS: []int64{ns}}, Values: map[record.Unit]float64{}}
		for unit, value := range l.values {
			if unit := record.Unit(unit); unit != record.Time && unit != record.Throughput {
				sample.Values[unit] = value
			}
		}
		s.Builds = append(s.Builds, sample)
	}
	return s
}

// labelsOf names files by as little of their paths as tells them apart.
func labelsOf(files []*File) []string {
	label := func(name func(i int, path string) string) []string {
		var labels []string
		for i, f := range files {
			l := strings.Join(strings.Fields(name(i, f.path)), "_")
			if l == "" || slices.Contains(labels, l) {
				return nil
			}
			labels = append(labels, l)
		}
		return labels
	}
	for _, name := range []func(int, string) string{
		func(_ int, path string) string { return lastElements(strings.TrimSuffix(path, filepath.Ext(path)), 1) },
		func(_ int, path string) string { return lastElements(path, 1) },
		func(_ int, path string) string { return lastElements(strings.TrimSuffix(path, filepath.Ext(path)), 2) },
	} {
		if labels := label(name); labels != nil {
			return labels
		}
	}
	return label(func(i int, path string) string { return fmt.Sprint(lastElements(path, 1), "#", i+1) })
}

// lastElements returns the end of a path, with dots for its separators.
func lastElements(path string, n int) string {
	elements := strings.Split(filepath.ToSlash(filepath.Clean(path)), "/")
	return strings.Trim(strings.Join(elements[max(0, len(elements)-n):], "."), ".")
}
