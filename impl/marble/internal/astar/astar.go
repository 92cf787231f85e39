// Package astar searches large boards, most promising state first.
//
// Breadth-first search visits every pair of places that the marbles can reach
// in fewer tilts than the answer. But the marbles seldom meet, so distances for
// one marble, which cost a pass over the cells and not over their pairs, rule
// out nearly all of those states. The few that are left mostly fit in the cache.
// What remains is those passes, and boards whose bound is far below the answer.
package astar

import (
	"math"

	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/keyset"
	"example.com/hotpath/impl/marble/internal/progress"
	"example.com/hotpath/impl/marble/roll"
)

// batchSize is how many nodes are looked up in the visited set together, so
// that their cache misses overlap.
const batchSize = 64

// maxKeptNodes is the largest stack kept for the next search once it is empty.
// A long search needs the memory of larger ones for its own later stacks.
const maxKeptNodes = 1 << 17

const unlimited = math.MaxInt

type node struct {
	state board.State
	trail Trail
}

// A query asks for a shortest trail.
type query struct {
	from      board.State
	limit     int         // on its tilts
	maxStates int         // the states to take before giving up
	confined  bool        // red must stay where it could reach the hole alone
	goals     *keyset.Set // where it ends, if not with a win
}

// A Search holds the buffers of one search at a time.
type Search struct {
	roller   roll.Roller
	memory   *board.Memory
	progress *progress.Counter

	query    query
	bound    bound
	closed   keyset.Set
	batch    [batchSize]node
	outcomes roll.Outcomes

	// open[i] holds the nodes whose tilts and bound add up to least+i. Each is a
	// stack, so that of equals those nearest to the goal go first.
	open  [][]node
	least int
}

// New returns a search that tilts with roller.
func New(roller roll.Roller, memory *board.Memory, counter *progress.Counter) *Search {
	return &Search{roller: roller, memory: memory, progress: counter}
}

// Shortest returns a shortest win on g of up to limit tilts, or a trail of no
// tilts if there is none. Its only errors are declines.
func (s *Search) Shortest(g board.Grid, limit int) (Trail, error) {
	if err := s.load(g); err != nil {
		return Trail{}, err
	}
	win, _, err := s.run(query{from: g.Start(), limit: limit, maxStates: unlimited})
	return win, err
}

func (s *Search) load(g board.Grid) error {
	s.progress.Reset()
	if err := s.bound.load(g, s.memory); err != nil {
		return err
	}
	return s.roller.Load(g, s.memory)
}

// run answers q, with a trail of no tilts if there is none, unless it gives up.
func (s *Search) run(q query) (found Trail, gaveUp bool, err error) {
	for i := range s.open {
		s.open[i] = s.open[i][:0]
	}
	s.open, s.query, s.least = s.open[:0], q, int(s.bound.of(q.from))
	if err := s.closed.Reset(s.memory); err != nil {
		return Trail{}, false, err
	}
	if err := s.push(node{state: q.from}); err != nil {
		return Trail{}, false, err
	}
	// A tilt lowers the bound by one at most. So no node joins an earlier stack,
	// and a state first leaves the stacks at the end of a shortest trail.
	for i := 0; i < len(s.open); i++ {
		for len(s.open[i]) > 0 {
			if q.maxStates <= 0 {
				return Trail{}, true, nil
			}
			rest := max(0, len(s.open[i])-batchSize)
			taken := copy(s.batch[:], s.open[i][rest:])
			s.open[i], q.maxStates = s.open[i][:rest], q.maxStates-taken
			if found, err = s.expand(s.batch[:taken]); found.Tilts > 0 || err != nil {
				return found, false, err
			}
		}
		if cap(s.open[i]) > maxKeptNodes {
			board.Free(s.memory, &s.open[i])
		}
	}
	return Trail{}, false, nil
}

// expand pushes the successors of the nodes whose states are new. A state one
// tilt from a win has a bound of 1, so the first win is a shortest.
func (s *Search) expand(nodes []node) (Trail, error) {
	nodes, err := s.keepNew(nodes)
	if err != nil {
		return Trail{}, err
	}
	s.progress.Advance(len(nodes))
	for _, n := range nodes {
		if s.query.goals != nil && s.bound.of(n.state) == 0 && s.query.goals.Has(n.state.Key()) {
			return n.trail, nil
		}
		s.roller.Tilt(n.state, &s.outcomes)
		for _, d := range n.trail.useful() {
			next := node{s.outcomes[d], n.trail.then(d)}
			if next.state.Won() && s.query.goals == nil {
				return next.trail, nil
			}
			if next.state.Red.Dropped() || next.state.Blue.Dropped() || next.state == n.state {
				continue
			}
			if err := s.push(next); err != nil {
				return Trail{}, err
			}
		}
	}
	return Trail{}, nil
}

// keepNew closes the nodes' states, and returns the nodes that were the first to.
func (s *Search) keepNew(nodes []node) ([]node, error) {
	if err := s.closed.Reserve(len(nodes)); err != nil {
		return nil, err
	}
	for _, n := range nodes {
		s.closed.Warm(n.state.Key())
	}
	kept := nodes[:0]
	for _, n := range nodes {
		if s.closed.Add(n.state.Key()) {
			kept = append(kept, n)
		}
	}
	return kept, nil
}

func (s *Search) push(n node) error {
	toGo := s.bound.of(n.state)
	if toGo == never || s.query.confined && !s.bound.inBasin(n.state.Red) {
		return nil
	}
	total := int(n.trail.Tilts) + int(toGo)
	if total > s.query.limit {
		return nil
	}
	i := total - s.least
	if i >= len(s.open) || len(s.open[i]) == cap(s.open[i]) {
		if err := s.makeRoom(i); err != nil {
			return err
		}
	}
	s.open[i] = append(s.open[i], n)
	return nil
}

// makeRoom makes sure that open[i] exists, and can take another node.
func (s *Search) makeRoom(i int) error {
	const what = "the open list"
	length := max(len(s.open), i+1)
	s.open = s.open[:cap(s.open)] // so that growing keeps the stacks of earlier searches
	if err := board.Reserve(s.memory, what, &s.open, length-len(s.open)); err != nil {
		return err
	}
	s.open = s.open[:length]
	return board.Reserve(s.memory, what, &s.open[i], 1)
}
