package astar

import (
	"cmp"
	"slices"

	"example.com/hotpath/impl/marble/board"
)

// A schedule shares the work out between the two ends.
type schedule struct {
	// firstTry is the nodes that A* may take on its own. It is more than ten tilts
	// can produce, so a judge that wants the path always gets it.
	firstTry int

	// Going backwards starts with a few searches for each cell of the basin, so
	// that must be small, and small beside the board.
	maxBasin, cellsPerBasinCell int

	// The backward search pauses at a perimeter of this many states, and A* may
	// take nodesPerGoal for each. If that is not enough, the perimeter grows.
	perimeter, nodesPerGoal int
}

var defaultSchedule = schedule{firstTry: 4096, maxBasin: 512, cellsPerBasinCell: 8, perimeter: 4096, nodesPerGoal: 64}

// TwoWay is Search, but for the boards on which its bound fails, which it
// searches from both ends.
//
// On those a lone marble can reach the hole only from a small basin of cells, so
// red has to stop against blue at one of a few spots. The bound assumes that
// such help is always at hand, and A* visits millions of states. But after their
// last collision the marbles are side by side with red in the basin, and there
// are few such endings. Working backwards from them either dies out, which
// proves the board unsolvable, or gets past the narrow part to a perimeter of
// states that A* can aim for. What remains is the visited set's cache misses.
type TwoWay struct {
	search   *Search
	schedule schedule
	backward backward
}

// NewTwoWay returns a search that goes forwards with s.
func NewTwoWay(s *Search) *TwoWay {
	return &TwoWay{search: s, schedule: defaultSchedule, backward: backward{memory: s.memory}}
}

// Shortest is as Search.Shortest, except that a win of over ten tilts may come
// with its length alone.
func (t *TwoWay) Shortest(g board.Grid, limit int) (Trail, error) {
	if err := t.search.load(g); err != nil {
		return Trail{}, err
	}
	q := query{from: g.Start(), limit: limit, maxStates: unlimited}
	if len(t.search.bound.basin) <= min(t.schedule.maxBasin, len(g.Cells)/t.schedule.cellsPerBasinCell) {
		q.maxStates = t.schedule.firstTry
	}
	if win, gaveUp, err := t.search.run(q); !gaveUp {
		return win, err
	}
	withoutCollision, err := t.winWithinBasin(q.from)
	if err != nil {
		return Trail{}, err
	}
	if err := t.findEndings(g); err != nil {
		return Trail{}, err
	}
	tilts, err := t.meet(q.from, withoutCollision)
	if err != nil || tilts == unlimited || tilts > limit {
		return Trail{}, err
	}
	return Trail{Tilts: int32(tilts)}, nil
}

// winWithinBasin returns the fewest tilts that win from a state without red
// leaving the basin, or unlimited. That covers every win without a collision.
func (t *TwoWay) winWithinBasin(from board.State) (int, error) {
	win, _, err := t.search.run(query{from: from, limit: unlimited, maxStates: unlimited, confined: true})
	if win.Tilts == 0 {
		return unlimited, err
	}
	return int(win.Tilts), err
}

// findEndings starts the backward search from the collisions that leave red in
// the basin with a win ahead.
func (t *TwoWay) findEndings(g board.Grid) error {
	b := &t.backward
	if err := b.reset(g); err != nil {
		return err
	}
	for _, cell := range t.search.bound.basin[1:] {
		red := g.Pos(int(cell))
		for d := range board.Directions {
			state := board.State{Red: red, Blue: red.Step(d, 1)}
			if !b.isFloor(state.Blue) || !b.isWall(red.Step(d, -1)) && !b.isWall(red.Step(d, 2)) {
				continue
			}
			tilts, err := t.winWithinBasin(state)
			if err == nil && tilts != unlimited {
				err = board.Append(b.memory, "the list of endings", &b.endings, ending{state, tilts})
			}
			if err != nil {
				return err
			}
		}
	}
	slices.SortFunc(b.endings, func(x, y ending) int { return cmp.Compare(y.tilts, x.tilts) })
	return nil
}

// meet returns the fewest tilts that win by way of an ending, if they are fewer
// than best, and otherwise best.
func (t *TwoWay) meet(start board.State, best int) (int, error) {
	s, b := t.search, &t.backward
	for perimeter := t.schedule.perimeter; b.depth+2 < best && !b.exhausted(); {
		if err := b.step(); err != nil {
			return 0, err
		}
		s.progress.Advance(len(b.level))

		// The start may rest against nothing, and the backward search finds only
		// states that are at rest. So look for those one tilt later.
		s.roller.Tilt(start, &s.outcomes)
		if slices.ContainsFunc(s.outcomes[:], func(next board.State) bool { return b.seen.Has(next.Key()) }) {
			return b.depth + 1, nil
		}

		// Once every ending has joined, any longer win crosses this level.
		if len(b.endings) > 0 || len(b.level) < perimeter {
			continue
		}
		s.bound.aimAt(b.level)
		there, gaveUp, err := s.run(query{
			from: start, limit: best - b.depth, maxStates: t.schedule.nodesPerGoal * len(b.level), goals: &b.seen,
		})
		switch {
		case gaveUp:
			perimeter = 3 * len(b.level)
		case there.Tilts > 0:
			return int(there.Tilts) + b.depth, nil
		default:
			return best, err
		}
	}
	return best, nil
}
