// Package naming reads the structure of a comparison out of the names of
// ordinary benchmarks.
package naming

import (
	"cmp"
	"math"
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

// amount matches 4096, 10_000, 1e6, 10k, 16B, 4kB and 1.5MiB.
const amount = `([1-9][\d_]*(?:\.\d+)?(?:e\+?\d+)?)_?((?i:[kmg]i?b?|b))?`

var (
	namedSize = regexp.MustCompile(`^(?i:size|n|len|length)[=:_-]?` + amount + `$`)
	bareSize  = regexp.MustCompile(`^` + amount + `$`)
)

// parseSize returns zero for what is not a size. Benchmarks count bytes in
// 1024s, however they spell them, and other things in thousands.
func parseSize(number, unit string) int {
	size, err := strconv.ParseFloat(strings.ReplaceAll(number, "_", ""), 64)
	if err != nil || unit == "m" || unit == "g" { // minutes, or grams
		return 0
	}
	if unit != "" {
		step := 1000.0
		if len(unit) > 1 {
			step = 1024
		}
		size *= math.Pow(step, float64(strings.Index("bkmg", strings.ToLower(unit[:1]))))
	}
	if size != math.Trunc(size) || size > min(record.MaxCount, math.MaxInt) {
		return 0
	}
	return int(size)
}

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
	type curve struct {
		sweep string
		procs int
	}
	members, sizes, taken := map[curve][]*record.Table{}, map[curve][]int{}, map[curve]bool{}
	for i, t := range tables {
		if t.Size > 0 {
			taken[curve{t.Sweep, t.Procs}] = true
		} else if sweep, size := cutSize(t.Workload, element); size > 0 {
			c := curve{sweep, t.Procs}
			members[c], sizes[c] = append(members[c], &tables[i]), append(sizes[c], size)
		}
	}
	for c, sizes := range sizes {
		distinct := len(slices.Compact(slices.Sorted(slices.Values(sizes)))) == len(sizes)
		if !distinct || taken[c] || !plausible(sizes) {
			continue
		}
		for i, t := range members[c] {
			t.Sweep, t.Size = c.sweep, sizes[i]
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
	m := element.FindStringSubmatch(elements[at])
	return strings.Join(slices.Delete(elements, at, at+1), "/"), parseSize(m[1], m[2])
}
