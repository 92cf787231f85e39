package benchtext

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var numbered = regexp.MustCompile(`^(.+)-([2-9]|[1-9]\d{1,2})$`)

// cutProcessors takes the -N that stands for GOMAXPROCS off the names, and
// returns N. If there are several, as after -cpu 1,4, each becomes an element
// of its name, and N is zero. It also returns a name that has two readings, if any has.
func cutProcessors(results []Result) (procs int, ambiguous string) {
	names := map[string]bool{}
	for _, r := range results {
		names[r.Name] = true
	}
	counts := countsIn(names)
	// At one processor there is no suffix, so batch-2 is a whole name if batch-2-2 is there too.
	extended := func(name string) bool {
		return !slices.ContainsFunc(counts, func(n int) bool { return !names[fmt.Sprint(name, "-", n)] })
	}
	ranAtOne := true
	for name := range names {
		stem, n := cutNumber(name)
		if !slices.Contains(counts, n) {
			ranAtOne = true
			break
		}
		ranAtOne = ranAtOne && (extended(name) || names[stem])
	}
	each := make([]int, len(results))
	for i, r := range results {
		stem, n := cutNumber(r.Name)
		switch each[i] = 1; {
		case !slices.Contains(counts, n):
		case !ranAtOne || !extended(r.Name):
			results[i].Name, each[i] = stem, n
		case names[stem]:
			ambiguous = r.Name
		}
	}
	if slices.Min(each) == slices.Max(each) {
		return each[0], ambiguous
	}
	for i := range results {
		results[i].Name += fmt.Sprint("/gomaxprocs=", each[i])
	}
	return 0, ambiguous
}

// countsIn returns the counts of processors, above one, with which names end.
func countsIn(names map[string]bool) (counts []int) {
	judged := map[int]bool{1: true}
	for name := range names {
		if _, n := cutNumber(name); !judged[n] {
			if judged[n] = true; countsProcessors(n, names) {
				counts = append(counts, n)
			}
		}
	}
	return counts
}

func cutNumber(name string) (stem string, n int) {
	m := numbered.FindStringSubmatch(name)
	if m == nil {
		return name, 1
	}
	n, _ = strconv.Atoi(m[2]) // three digits always fit
	return m[1], n
}

// countsProcessors tells a count of processors from the end of a name such as
// size-64, which is all there is at GOMAXPROCS=1. It is one if a function's own
// name has it, since that cannot hold a dash, or if every benchmark ran with it.
func countsProcessors(n int, names map[string]bool) bool {
	suffix := fmt.Sprint("-", n)
	all := true
	for name := range names {
		has := strings.HasSuffix(name, suffix)
		if has && !strings.Contains(name, "/") {
			return true
		}
		if all && !has {
			stem, _ := cutNumber(name)
			all = names[name+suffix] || names[stem] && names[stem+suffix]
		}
	}
	return all
}
