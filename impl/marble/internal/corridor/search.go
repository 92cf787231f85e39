// Package corridor searches large boards, a row of states at a time.
//
// Where a tilt takes a marble depends only on the corridor that it is in, so a state
// is a pair of corridors. The marbles seldom meet, so all the states that share red's
// corridor take the same tilt together: red moves once, and each blue costs a look-up
// and a bit in red's row of the visited set, which is in the cache by then. Distances
// for one marble at a time rule out most states. Up to a billion remain at the largest
// side, nearly all of them to show that the marbles cannot meet in time to help.
package corridor

import (
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/progress"
)

// BytesPerCell is the most that a search sets aside for each cell before it starts:
// 16 for the cell, and 120 for each corridor, of which there are fewer than cells.
const BytesPerCell = 16 + 120

// Most backward searches that die out do so within firstBackwardStates. After that
// one goes on between sweeps. Its states cost ten times as much as theirs, so this
// share of them adds a quarter to a search that it does not end.
const firstBackwardStates, forwardPerBackward = 128, 40

// A Search holds the buffers of one search at a time.
type Search struct {
	memory   *board.Memory
	graph    graph
	bound    bound
	sweep    sweep
	backward backward
}

// New returns a search that claims its buffers in memory.
func New(memory *board.Memory, counter *progress.Counter) *Search {
	return &Search{memory: memory, sweep: sweep{memory: memory, progress: counter}}
}

// Fewest returns the fewest tilts that win on g, up to limit, or 0 if none do. Its
// only errors are declines.
func (s *Search) Fewest(g board.Grid, limit int) (int, error) {
	if err := s.load(g); err != nil {
		return 0, err
	}
	if proved, err := s.provesNoWin(firstBackwardStates); proved || err != nil {
		return 0, err
	}
	s.bound.findArrivals(&s.graph)
	if limit < unlimited {
		found, err := s.within(int32(limit), 0)
		return int(found.tilts), err
	}
	if alone := s.aloneTilts(); alone != never {
		// Nearly always, red wins as it would alone and blue is of no help.
		if found, err := s.within(alone, 0); found.tilts > 0 || err != nil {
			return int(found.tilts), err
		}
	}
	found, err := s.deepen()
	return int(found.tilts), err
}

// aloneTilts returns the tilts that red would take if there were no blue, or never.
func (s *Search) aloneTilts() int32 {
	return min(s.bound.alone[s.graph.starts[across].red], s.bound.alone[s.graph.starts[upright].red])
}

func (s *Search) load(g board.Grid) error {
	s.sweep.progress.Reset()
	if err := s.graph.load(g, s.memory); err != nil {
		return err
	}
	if err := s.bound.load(&s.graph, s.memory); err != nil {
		return err
	}
	if err := s.sweep.load(&s.graph, s.bound.alone); err != nil {
		return err
	}
	return s.startBackward()
}

// within sweeps for a win of up to limit tilts.
func (s *Search) within(limit int32, maxStates int) (outcome, error) {
	s.bound.aim(&s.graph, limit)
	return s.sweep.run(query{starts: s.graph.starts[:], limit: limit, helped: s.bound.helped, maxStates: maxStates})
}

// deepen sweeps with a rising limit, for a board whose answer there is no guessing.
// A sweep with no limit would visit several times the states that these do together.
func (s *Search) deepen() (outcome, error) {
	// A search that is no larger than the graph is not worth limiting.
	small := len(s.graph.corridors)
	found, err := s.within(unlimited, small)
	if !found.gaveUp {
		return found, err
	}
	base, slack := s.aloneTilts(), int32(2)
	if base == never {
		base = min(s.bound.least(s.graph.starts[across]), s.bound.least(s.graph.starts[upright]))
		slack = max(slack, base/2)
	}
	for before := 0; base+slack < unlimited; before = found.states {
		if proved, err := s.provesNoWin(found.states / forwardPerBackward); proved || err != nil {
			return outcome{}, err
		}
		if found, err = s.within(base+slack, 0); found.tilts > 0 || err != nil {
			return found, err
		}
		// The states grow with about the fourth power of the slack, so a quarter more
		// is over twice as many. Once they grow less, the limit saves little.
		if found.states > small && found.states < before+before/2 {
			break
		}
		slack += 1 + slack/4
	}
	return s.within(unlimited, 0)
}
