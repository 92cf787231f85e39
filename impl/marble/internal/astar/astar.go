// Package astar searches large boards, most promising state first.
//
// Breadth-first search visits every pair of places that the marbles can reach
// in fewer tilts than the answer. But the marbles seldom meet, so distances for
// one marble, which cost one pass over the cells and not over their pairs, rule
// out nearly all of those states. The few that are left fit in the cache. What
// remains is those passes, and boards where the bound is far below the answer.
package astar

import (
	"math"

	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/keyset"
	"example.com/hotpath/impl/marble/internal/progress"
	"example.com/hotpath/impl/marble/roll"
)

// A Trail is a sequence of tilts, of which it remembers the last 16.
type Trail struct {
	Tilts  int32
	recent uint32 // two bits a tilt, the latest lowest
}

// Back returns the direction of the nth tilt before the last, for n under 16.
func (t Trail) Back(n int) board.Direction { return board.Direction(t.recent >> (2 * n) & 3) }

func (t Trail) then(d board.Direction) Trail { return Trail{t.Tilts + 1, t.recent<<2 | uint32(d)} }

// useful returns the range of directions worth trying next. A second tilt on one
// axis ends where it would have without the first.
func (t Trail) useful() (first, last board.Direction) {
	switch {
	case t.Tilts == 0:
		return board.Left, board.Down
	case t.Back(0) <= board.Right:
		return board.Up, board.Down
	default:
		return board.Left, board.Right
	}
}

type node struct {
	state board.State
	trail Trail
}

// A Search holds the buffers of one search at a time.
type Search struct {
	roller   roll.Roller
	memory   *board.Memory
	progress *progress.Counter

	bound    bound
	limit    int
	closed   keyset.Set
	outcomes roll.Outcomes

	// open[i] holds the nodes whose tilts and bound add up to least+i. Each is a
	// stack, so that of equals the one nearest to a win goes first.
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
	if err := s.start(g, limit); err != nil {
		return Trail{}, err
	}
	win, _, err := s.run(math.MaxInt)
	return win, err
}

// run takes nodes from the open list until the search is over, or it has taken
// as many as it has patience for.
func (s *Search) run(patience int) (win Trail, over bool, err error) {
	// A tilt lowers the bound by one at most. So no node joins an earlier stack,
	// and a state first leaves the stacks at the end of a shortest trail.
	for i := 0; i < len(s.open); i++ {
		for ; len(s.open[i]) > 0; patience-- {
			if patience == 0 {
				return Trail{}, false, nil
			}
			top := len(s.open[i]) - 1
			n := s.open[i][top]
			s.open[i] = s.open[i][:top]
			if win, err = s.expand(n); win.Tilts > 0 || err != nil {
				return win, true, err
			}
		}
	}
	return Trail{}, true, nil
}

func (s *Search) start(g board.Grid, limit int) error {
	s.progress.Reset()
	for i := range s.open {
		s.open[i] = s.open[i][:0]
	}
	if err := s.bound.load(g, s.memory); err != nil {
		return err
	}
	if err := s.roller.Load(g, s.memory); err != nil {
		return err
	}
	if err := s.closed.Reset(s.memory); err != nil {
		return err
	}
	start := g.Start()
	s.limit, s.least = limit, int(s.bound.of(start))
	return s.push(node{state: start})
}

// expand pushes the successors of n, unless its state has been expanded before.
// A state one tilt from a win has a bound of 1, so the first win is a shortest.
func (s *Search) expand(n node) (win Trail, err error) {
	if err := s.closed.Reserve(1); err != nil || !s.closed.Add(n.state.Key()) {
		return Trail{}, err
	}
	s.progress.Advance(1)
	s.roller.Tilt(n.state, &s.outcomes)
	for d, last := n.trail.useful(); d <= last; d++ {
		next := node{s.outcomes[d], n.trail.then(d)}
		if next.state.Won() {
			return next.trail, nil
		}
		if next.state.Blue.Dropped() || next.state == n.state {
			continue
		}
		if err := s.push(next); err != nil {
			return Trail{}, err
		}
	}
	return Trail{}, nil
}

func (s *Search) push(n node) error {
	toGo := s.bound.of(n.state)
	if toGo == never {
		return nil
	}
	total := int(n.trail.Tilts) + int(toGo)
	if total > s.limit {
		return nil
	}
	i := total - s.least
	if more := i + 1 - len(s.open); more > 0 {
		if err := board.Reserve(s.memory, "its open list", &s.open, more); err != nil {
			return err
		}
		s.open = s.open[:i+1]
	}
	if err := board.Reserve(s.memory, "its open list", &s.open[i], 1); err != nil {
		return err
	}
	s.open[i] = append(s.open[i], n)
	return nil
}
