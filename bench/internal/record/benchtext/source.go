package benchtext

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
)

// A source is results that were taken alike: a file, or the part of one that is
// under one value of a key such as "commit".
type source struct {
	*File
	label   string
	results []Result
}

func (s source) machine() record.Machine {
	m := s.results[0].config.machine()
	m.GOMAXPROCS = s.procs
	return m
}

// A benchmark is what the results that are pooled have in common.
type benchmark struct{ pkg, name string }

func (r Result) benchmark() benchmark { return benchmark{r.config.pkg(), r.Name} }

// sourcesOf splits each file where that is called for, and has it warn of what stays pooled.
func sourcesOf(files []*File, key string) []source {
	var sources []source
	for i, label := range labelsOf(files) {
		f := files[i]
		parts := []source{{f, label, f.results}}
		if by := splittingKey(f.results, key); by != "" {
			if len(files) == 1 {
				label = ""
			}
			parts = split(f, by, label)
		}
		for _, part := range parts {
			part.warnOfPooling()
		}
		sources = append(sources, parts...)
	}
	return sources
}

// varyingKeys returns the keys that change between results of one benchmark,
// each with the line of the first such result.
func varyingKeys(results []Result) map[string]int {
	varying, first := map[string]int{}, map[benchmark]*config{}
	for _, r := range results {
		was := cmp.Or(first[r.benchmark()], r.config)
		if first[r.benchmark()] = was; was == r.config {
			continue
		}
		for _, key := range slices.Concat(was.keys, r.config.keys) {
			if was.values[key] != r.config.values[key] && varying[key] == 0 {
				varying[key] = r.line
			}
		}
	}
	return varying
}

// splittingKey returns the key whose values are variants, if there is one: the
// user's, or else the varying one with the fewest values. A key under whose values
// a benchmark has lone results is more likely something that it printed.
func splittingKey(results []Result, chosen string) (best string) {
	varying := varyingKeys(results)
	if varying[chosen] > 0 {
		return chosen
	}
	type group struct {
		benchmark
		value string
	}
	fewest := 0
	for _, key := range slices.Sorted(maps.Keys(varying)) {
		sizes := map[group]int{}
		for _, r := range results {
			sizes[group{r.benchmark(), r.config.values[key]}]++
		}
		if slices.Min(slices.Collect(maps.Values(sizes))) > 1 && (best == "" || len(sizes) < fewest) {
			best, fewest = key, len(sizes)
		}
	}
	return best
}

func split(f *File, key, prefix string) []source {
	var parts []source
	index := map[string]int{}
	for _, r := range f.results {
		label := unspaced(cmp.Or(r.config.values[key], "no "+key))
		if prefix != "" {
			label = prefix + "." + label
		}
		if _, seen := index[label]; !seen {
			index[label], parts = len(parts), append(parts, source{File: f, label: label})
		}
		parts[index[label]].results = append(parts[index[label]].results, r)
	}
	return parts
}

func (s source) warnOfPooling() {
	const advice = "Keep results of different kinds in different files, and give them all."
	varying := varyingKeys(s.results)
	for _, key := range slices.Sorted(maps.Keys(varying)) {
		s.warn(fmt.Sprintf("the %s: line changes before line %d, but the results are pooled", key, varying[key]),
			fmt.Sprintf("To compare its values, give --key %s.", key))
	}
	if len(varying) > 0 {
		return
	}
	first := s.results[0].config.machine()
	if i := slices.IndexFunc(s.results, func(r Result) bool { return r.config.machine() != first }); i >= 0 {
		s.warn(fmt.Sprintf("the CPU or system changes before line %d, but the results are taken as from one machine", s.results[i].line), advice)
	} else if r, found := s.firstJump(); found {
		s.warn(fmt.Sprintf("%s comes again at line %d with quite another time, but its results are pooled", r.Name, r.line), advice)
	}
}

// firstJump finds a benchmark that has two passages, far apart in time, as in a
// note that shows "before" and "after". More passages are runs in a loop.
func (s source) firstJump() (Result, bool) {
	const far = 1.2 // more than two runs of one binary differ by, on most machines
	type span struct {
		first     Result
		low, high float64
	}
	spans := map[benchmark][]span{}
	for _, r := range s.results {
		ns, all := r.Values[record.Time], spans[r.benchmark()]
		if len(all) == 0 || all[len(all)-1].first.passage != r.passage {
			all = append(all, span{r, ns, ns})
		}
		last := &all[len(all)-1]
		last.low, last.high, spans[r.benchmark()] = min(last.low, ns), max(last.high, ns), all
	}
	for _, r := range s.results {
		if all := spans[r.benchmark()]; len(all) == 2 && max(all[0].low, all[1].low) > far*min(all[0].high, all[1].high) {
			return all[1].first, true
		}
	}
	return Result{}, false
}

func unspaced(s string) string { return strings.Join(strings.Fields(s), "_") }

// labelsOf names files by as little of their paths as tells them apart.
func labelsOf(files []*File) []string {
	label := func(name func(i int, path string) string) []string {
		var labels []string
		for i, f := range files {
			l := unspaced(name(i, f.path))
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
