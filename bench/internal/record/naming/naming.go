// Package naming reads the structure of a comparison out of the names of
// ordinary benchmarks.
package naming

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/hotpath/bench/internal/record"
)

// DefaultKey is the key of the name element that tells variants apart.
const DefaultKey = "impl"

// Short returns a benchmark's name without its prefix, unless that is all of it.
func Short(name string) string {
	if short := strings.TrimPrefix(name, "Benchmark"); short != "" && short[0] != '/' {
		return short
	}
	return name
}

// Split takes a name such as BenchmarkSum/size=8/impl=loop apart into Sum,
// size=8 and loop. Without the key, the comparison's name is its one variant's.
func Split(name, key string) (comparison, workload, impl string) {
	elements := strings.Split(Short(name), "/")
	comparison, elements = elements[0], elements[1:]
	for i, element := range elements {
		if value, ok := strings.CutPrefix(element, cmp.Or(key, DefaultKey)+"="); ok && value != "" {
			return comparison, strings.Join(slices.Delete(elements, i, i+1), "/"), value
		}
	}
	return comparison, strings.Join(elements, "/"), comparison
}

var (
	namedSize = regexp.MustCompile(`^(?i:size|n|len|length)[=:_-]?([1-9]\d{0,8})$`)
	bareSize  = regexp.MustCompile(`^([1-9]\d{0,8})$`)
)

// MarkSweeps sets the Sweep and Size of tables whose workloads differ only in
// a size. A bare number might as well be a seed or the index of a case, so it
// counts only if it spans a range that those hardly would.
func MarkSweeps(tables []record.Table) {
	markSweeps(tables, namedSize, func(sizes []int) bool { return len(sizes) >= 2 })
	markSweeps(tables, bareSize, func(sizes []int) bool {
		return len(sizes) >= 3 && slices.Max(sizes) >= 4*max(slices.Min(sizes), len(sizes))
	})
}

func markSweeps(tables []record.Table, element *regexp.Regexp, plausible func(sizes []int) bool) {
	members, sizes := map[string][]*record.Table{}, map[string][]int{}
	for i := range tables {
		if sweep, size := cutSize(tables[i].Workload, element); size > 0 && tables[i].Size == 0 {
			members[sweep] = append(members[sweep], &tables[i])
			sizes[sweep] = append(sizes[sweep], size)
		}
	}
	for sweep, sizes := range sizes {
		distinct := len(slices.Compact(slices.Sorted(slices.Values(sizes)))) == len(sizes)
		taken := slices.ContainsFunc(tables, func(t record.Table) bool { return t.Size > 0 && t.Sweep == sweep })
		if !distinct || taken || !plausible(sizes) {
			continue
		}
		for i, t := range members[sweep] {
			t.Sweep, t.Size = sweep, sizes[i]
		}
	}
}

// cutSize takes the size out of a workload. It is zero unless there is just one.
func cutSize(workload string, element *regexp.Regexp) (sweep string, size int) {
	elements := strings.Split(workload, "/")
	at := slices.IndexFunc(elements, element.MatchString)
	if at < 0 || slices.ContainsFunc(elements[at+1:], element.MatchString) {
		return "", 0
	}
	size, _ = strconv.Atoi(element.FindStringSubmatch(elements[at])[1]) // nine digits always fit
	return strings.Join(slices.Delete(elements, at, at+1), "/"), size
}
