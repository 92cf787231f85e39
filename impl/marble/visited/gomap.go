package visited

import (
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/variant"
)

// goMap is the built-in map, keyed by one word so that it takes the runtime's
// fast path.
//
// Like openHash it grows with the search. It pays for a general hash function
// and a call into the runtime for each state, and clearing it costs as much as
// the largest search so far.
type goMap struct {
	seen    map[uint64]struct{}
	memory  *board.Memory
	claimed int // entries claimed from memory; a map never shrinks
}

// mapEntryBytes bounds an entry's cost: a padded 16-byte slot and a control
// byte, in a table that is 7/16 full just after it has grown.
const mapEntryBytes = 40

func newGoMap(variant.Options) Set { return &goMap{seen: map[uint64]struct{}{}} }

func (g *goMap) Reset(_, _ int, memory *board.Memory) error {
	g.memory = memory
	clear(g.seen)
	return nil
}

func (g *goMap) Add(fresh, states []board.State) (int, error) {
	if more := len(g.seen) + len(states) - g.claimed; more > 0 {
		if err := g.memory.Claim(account, int64(more)*mapEntryBytes); err != nil {
			return 0, err
		}
		g.claimed += more
	}
	added := 0
	for _, s := range states {
		before := len(g.seen)
		g.seen[s.Key()] = struct{}{}
		fresh[added] = s
		added += len(g.seen) - before
	}
	return added, nil
}
