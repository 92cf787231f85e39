package benchtext

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var numbered = regexp.MustCompile(`^(.+)-([2-9]|[1-9]\d{1,2})$`)

// cutProcessors takes the -N that stands for GOMAXPROCS off the names, and
// returns N. If there are several, as after -cpu 1,4, each becomes an element
// of its name, and the result is zero.
func cutProcessors(lines []line) int {
	names := map[string]bool{}
	for _, l := range lines {
		names[l.name] = true
	}
	isCount := map[int]bool{1: true}
	counts := make([]int, len(lines))
	several := false
	for i, l := range lines {
		stem, n := cutNumber(l.name)
		if _, judged := isCount[n]; !judged {
			isCount[n] = countsProcessors(n, names)
		}
		counts[i] = 1
		if isCount[n] {
			lines[i].name, counts[i] = stem, n
		}
		several = several || counts[i] != counts[0]
	}
	if !several {
		return counts[0]
	}
	for i := range lines {
		lines[i].name += fmt.Sprint("/gomaxprocs=", counts[i])
	}
	return 0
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
		stem, _ := cutNumber(name)
		all = all && (has || names[name+suffix] || names[stem] && names[stem+suffix])
	}
	return all
}
