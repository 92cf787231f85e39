package corridor

import (
	"slices"

	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/marble/internal/keyset"
)

const (
	// maxBasin bounds the cost of starting, which is a sweep for each way in.
	maxBasin = 512

	// A backward search that has not died out by now takes in most of the board.
	maxBackwardStates = 1 << 16
)

// A backward search looks for a quick proof that a board cannot be won, where red
// starts outside the basin from which it could reach the hole alone.
//
// Red can enter the basin only by stopping against blue. If the basin is small, few
// such collisions lead to a win, and often few states lead to those, and the start is
// not among them. A search forwards would have to visit every state to learn that.
// This one ignores which marble is which, which can only make it find more.
type backward struct {
	started bool
	seen    keyset.Set
	queue   [][2]node
	head    int
}

// isDying reports whether few states wait, beside those that are done. A search that
// spreads has about as many of each.
func (b *backward) isDying() bool { return 3*(len(b.queue)-b.head) < b.head }

// provesNoWin takes the backward search so many states further, or more while it is
// dying, and reports whether it has died out without finding the start.
func (s *Search) provesNoWin(states int) (bool, error) {
	b := &s.backward
	if !b.started {
		return false, nil
	}
	for end := b.head + states; b.head < len(b.queue); b.head++ {
		if b.head >= end && !b.isDying() || b.head == maxBackwardStates {
			return false, nil
		}
		if err := s.addOrigins(b.queue[b.head]); err != nil {
			return false, err
		}
	}
	return !slices.ContainsFunc(s.graph.starts[:], func(p pair) bool { return b.seen.Has(key(p.red, p.blue)) }), nil
}

// startBackward queues the collisions that put red in the basin, with a win ahead
// for which it need not leave again. It must come before the bound's next search,
// while the bound's queue holds the basin.
func (s *Search) startBackward() error {
	if s.backward.started = s.aloneTilts() == never && s.bound.basin <= maxBasin; !s.backward.started {
		return nil
	}
	s.backward.queue, s.backward.head = s.backward.queue[:0], 0
	if err := s.backward.seen.Reset(s.memory); err != nil {
		return err
	}
	alone := s.bound.alone
	for _, red := range s.bound.queue[1:][:s.bound.basin] {
		for _, e := range s.graph.into(red) {
			if alone[e.from()] != never {
				continue
			}
			after := pair{red: red, blue: s.graph.corridors[e.from()].end[e.side()]}
			ending, err := s.sweep.run(query{starts: []pair{after}, limit: unlimited, helped: alone})
			if ending.tilts > 0 {
				err = s.addBackward(e.from(), e.from())
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// addOrigins adds the states that one tilt takes to the given one.
func (s *Search) addOrigins(state [2]node) error {
	others := s.graph.into(state[1])
	for _, a := range s.graph.into(state[0]) {
		for _, b := range others {
			if !a.goesWith(b) {
				continue
			}
			if err := s.addBackward(a.from(), b.from()); err != nil {
				return err
			}
		}
	}
	return nil
}

// goesWith reports whether one tilt can take the marbles along both edges: to the ends of
// two corridors, or to the end of one and just short of it. It takes one branch, not five.
func (e edge) goesWith(other edge) bool {
	const side, short = 1, 2
	apart := oneIf((e^other)&side|(e|other)&short == 0) & oneIf(e != other)
	return apart|oneIf(e^other == short) != 0
}

func (s *Search) addBackward(a, b node) error {
	if err := s.backward.seen.Reserve(1); err != nil || !s.backward.seen.Add(key(a, b)) {
		return err
	}
	return budget.Append(s.memory, queueAccount, &s.backward.queue, [2]node{a, b})
}

func key(a, b node) uint64 { return uint64(min(a, b))<<32 | uint64(max(a, b)) }
