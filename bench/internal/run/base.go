package run

import (
	"fmt"
	"slices"

	"example.com/hotpath/bench/internal/record"
)

// pairWithBase drops the selected targets that the base lacks, and warns of all
// that are on one side only.
func (r *runner) pairWithBase(selected, removed []target) []target {
	added := slices.DeleteFunc(slices.Clone(selected), func(t target) bool { return t.base != nil })
	r.warnOneSided(added, r.sides[len(r.sides)-1].Where)
	if r.Shard.has(0) { // one shard is enough to tell of them
		r.warnOneSided(slices.DeleteFunc(removed, func(t target) bool { return !r.runs(t) }), r.sides[0].Where)
	}
	return slices.DeleteFunc(selected, func(t target) bool { return t.base == nil })
}

func (r *runner) warnOneSided(targets []target, where string) {
	for _, t := range targets {
		r.warn(record.OneSided, fmt.Sprintf("%s is only %s, and so is not compared", t.name(), where),
			"if it was renamed, rename it in a commit of its own and use that as the base")
	}
}
