package astar

import (
	"cmp"
	"math"
	"slices"

	"example.com/hotpath/impl/marble/board"
)

const (
	// defaultPatience is more nodes than ten tilts can produce, so a judge's
	// limit is always met by A*, which knows its trail.
	defaultPatience = 4096

	// maxBasin is the most cells from which a lone marble may reach the hole, if
	// the search is to go backwards. Each costs a few short searches to start.
	maxBasin = 256

	noWin = math.MaxInt
)

// TwoWay is Search, but for the boards on which its bound fails, which it
// searches from both ends.
//
// On those the hole is out of a lone marble's reach from all but a small basin
// of cells, so red has to stop against blue at one of a few spots. The bound
// assumes that such help is always at hand, and A* visits millions of states.
// But after their last collision the marbles are side by side with red in the
// basin, and there are few such states. Working backwards from them either dies
// out at once, which proves the board unsolvable, or meets a forward search half
// way. What remains is the cache misses of the two visited sets.
type TwoWay struct {
	search   *Search
	patience int
	grid     board.Grid

	endings           []ending // the costliest first
	forward, backward front
}

// An ending is a state just after a collision, and the tilts that win from it.
type ending struct {
	state board.State
	tilts int
}

// NewTwoWay returns a search that starts as s does, and shares its buffers.
func NewTwoWay(s *Search) *TwoWay { return &TwoWay{search: s, patience: defaultPatience} }

// Shortest is as Search.Shortest, except that a win of over ten tilts may come
// with its length alone.
func (t *TwoWay) Shortest(g board.Grid, limit int) (Trail, error) {
	s := t.search
	if err := s.start(g, limit); err != nil {
		return Trail{}, err
	}
	patience := t.patience
	if len(s.bound.basin) > maxBasin {
		patience = math.MaxInt
	}
	if win, over, err := s.run(patience); over {
		return win, err
	}
	t.grid = g
	tilts, err := t.meet()
	if err != nil || tilts == noWin || tilts > limit {
		return Trail{}, err
	}
	return Trail{Tilts: int32(tilts)}, nil
}

// meet returns the fewest tilts that win, or noWin.
func (t *TwoWay) meet() (int, error) {
	start := t.grid.Start()
	withoutCollision, err := t.winWithinBasin(start)
	if err != nil {
		return 0, err
	}
	if err := t.findEndings(); err != nil {
		return 0, err
	}
	// The start may be at rest against nothing, and the backward search finds
	// only states that are. So the forward one begins a tilt later.
	if err := t.backward.reset(t.search.memory); err != nil {
		return 0, err
	}
	if _, err := t.leave(start, false); err != nil {
		return 0, err
	}

	// No win with a collision is as short as the two depths together, so the
	// first state in both sets is on a shortest one. That needs every ending to
	// have joined before the forward search moves on.
	for tilts := 2; tilts < withoutCollision; tilts++ {
		moved, other := &t.backward, &t.forward
		switch {
		case len(t.endings) == 0 && min(len(t.forward.level), len(t.backward.level)) == 0:
			return withoutCollision, nil
		case len(t.endings) > 0 || len(t.backward.level) < len(t.forward.level):
			err = t.stepBack()
		default:
			moved, other = other, moved
			_, err = t.stepForward(false)
		}
		if err != nil || moved.touches(other) {
			return tilts, err
		}
	}
	return withoutCollision, nil
}

// findEndings lists the collisions that leave red in the basin with a win ahead.
func (t *TwoWay) findEndings() error {
	t.endings = t.endings[:0]
	for _, cell := range t.search.bound.basin[1:] {
		red := board.Pos{Row: uint16(int(cell) / t.grid.Cols), Col: uint16(int(cell) % t.grid.Cols)}
		for d := range board.Directions {
			state := board.State{Red: red, Blue: red.Step(d, 1)}
			if !t.isFloor(state.Blue) || !t.isWall(red.Step(d, -1)) && !t.isWall(red.Step(d, 2)) {
				continue
			}
			tilts, err := t.winWithinBasin(state)
			if err != nil {
				return err
			}
			if tilts == noWin {
				continue
			}
			if err := board.Reserve(t.search.memory, queueAccount, &t.endings, 1); err != nil {
				return err
			}
			t.endings = append(t.endings, ending{state, tilts})
		}
	}
	slices.SortFunc(t.endings, func(a, b ending) int { return cmp.Compare(b.tilts, a.tilts) })
	return nil
}

// winWithinBasin returns the fewest tilts that win from a state without red
// leaving the basin, or noWin. That covers every win without a collision.
func (t *TwoWay) winWithinBasin(from board.State) (int, error) {
	won, err := t.leave(from, true)
	for err == nil && !won {
		if len(t.forward.level) == 0 {
			return noWin, nil
		}
		won, err = t.stepForward(true)
	}
	return t.forward.depth, err
}

// leave starts the forward search with the states one tilt after from.
func (t *TwoWay) leave(from board.State, withinBasin bool) (won bool, err error) {
	if err := t.forward.reset(t.search.memory); err != nil {
		return false, err
	}
	if err := t.forward.queue(node{state: from}); err != nil {
		return false, err
	}
	return t.stepForward(withinBasin)
}

// stepForward takes the forward search one tilt deeper, and reports whether one
// of those tilts won.
func (t *TwoWay) stepForward(withinBasin bool) (won bool, err error) {
	s := t.search
	for _, n := range t.forward.descend() {
		s.progress.Advance(1)
		s.roller.Tilt(n.state, &s.outcomes)
		for d, last := n.trail.useful(); d <= last; d++ {
			next := s.outcomes[d]
			won = won || next.Won()
			if next.Red.Dropped() || next.Blue.Dropped() || withinBasin && s.bound.alone[next.Red.Index(t.grid.Cols)] == never {
				continue
			}
			if err := t.forward.add(node{next, n.trail.then(d)}); err != nil {
				return false, err
			}
		}
	}
	return won, nil
}

func (t *TwoWay) isWall(p board.Pos) bool { return t.grid.Cells[p.Index(t.grid.Cols)] == board.Wall }

func (t *TwoWay) isFloor(p board.Pos) bool {
	cell := t.grid.Cells[p.Index(t.grid.Cols)]
	return cell != board.Wall && cell != board.Hole
}
