package corridor

import (
	"slices"

	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/progress"
)

const queueAccount = "the queue"

// A level is the states that the same number of tilts first reach.
type level struct {
	groups []group
	blues  []column
	shared []pair // the few with both marbles in one corridor, which are in no group
}

// A group is the states with red in one corridor, and blue in each of blues[from:to].
type group struct {
	red      node
	from, to int

	// sibling links the tilts, each 2*group + side + 1, that take red to one corridor.
	sibling [2]int32
}

// A query asks for the fewest tilts that win from any of some states.
type query struct {
	starts    []pair
	limit     int32
	helped    []int32 // the bound's distances for that limit
	maxStates int     // the states to visit before giving up, or 0 for all
}

// An outcome is the answer to a query.
type outcome struct {
	tilts  int32 // 0 if there is no win, or the sweep gave up
	gaveUp bool
	states int
}

// A sweep is a breadth-first search that leaves out what its bound rules out.
type sweep struct {
	graph    *graph
	alone    []int32
	memory   *board.Memory
	progress *progress.Counter

	seen      seenSet
	columns   columns
	now, next level

	helped []int32
	left   int32 // the tilts that a state of the next level may still take

	targets   []node  // where red is on the next level
	firstTilt []int32 // by node: the first of the tilts that take red there, or 0
}

func (s *sweep) load(g *graph, alone []int32) error {
	s.graph, s.alone = g, alone
	for _, byNode := range []*[]int32{&s.targets, &s.firstTilt} {
		if err := budget.Resize(s.memory, queueAccount, byNode, int64(len(g.corridors))); err != nil {
			return err
		}
	}
	clear(s.firstTilt)
	if err := s.columns.load(g, s.memory); err != nil {
		return err
	}
	return s.seen.load(g, s.memory)
}

func (s *sweep) run(q query) (outcome, error) {
	s.columns.reset()
	s.seen.reset()
	s.helped, s.left = q.helped, q.limit
	s.next.empty()
	for _, start := range q.starts {
		if err := s.add(start); err != nil {
			return outcome{}, err
		}
	}
	var result outcome
	for tilts := int32(1); s.next.size() > 0; tilts++ {
		s.now, s.next = s.next, s.now
		s.next.empty()
		s.left--
		result.states += s.now.size()
		s.progress.Advance(s.now.size())
		s.columns.link(s.helped)
		if s.canWin() {
			result.tilts = tilts
			break
		}
		if result.gaveUp = q.maxStates > 0 && result.states > q.maxStates; result.gaveUp {
			break
		}
		if err := s.advance(); err != nil {
			return outcome{}, err
		}
	}
	return result, nil
}

func (l *level) empty() { l.groups, l.blues, l.shared = l.groups[:0], l.blues[:0], l.shared[:0] }

func (l *level) size() int { return len(l.blues) + len(l.shared) }

// canWin reports whether one tilt wins from a state of this level. From a shared
// corridor none does, as blue would follow red in.
func (s *sweep) canWin() bool {
	for _, g := range s.now.groups {
		red := &s.graph.corridors[g.red]
		for side, end := range red.end {
			stays := func(blue column) bool { return s.columns.moves[red.axis][side][blue].to != dropped }
			if end == hole && slices.ContainsFunc(s.now.blues[g.from:g.to], stays) {
				return true
			}
		}
	}
	return false
}

// advance makes the next level, one row of the visited set at a time.
func (s *sweep) advance() error {
	targets := s.targets[:0]
	for i := range s.now.groups {
		g := &s.now.groups[i]
		for side, end := range s.graph.corridors[g.red].end {
			if end == hole || s.helped[end] > s.left {
				continue
			}
			if s.firstTilt[end] == 0 {
				targets = append(targets, end)
			}
			g.sibling[side], s.firstTilt[end] = s.firstTilt[end], int32(2*i+side+1)
		}
	}
	for _, red := range targets {
		from := len(s.next.blues)
		for tilt := s.firstTilt[red]; tilt != 0; {
			g, side := &s.now.groups[(tilt-1)/2], int(tilt-1)%2
			if err := s.tiltGroup(g, side, red); err != nil {
				return err
			}
			tilt = g.sibling[side]
		}
		s.firstTilt[red] = 0
		if err := s.endGroup(red, from); err != nil {
			return err
		}
	}
	for _, p := range s.now.shared {
		for side := range 2 {
			if err := s.add(s.graph.tilt(p, side)); err != nil {
				return err
			}
		}
	}
	return nil
}

// tiltGroup tilts g to one side, which takes its red marble to the corridor red, and
// appends to the next level's blues those that the bound allows.
func (s *sweep) tiltGroup(g *group, side int, red node) error {
	axis, blues := s.graph.corridors[g.red].axis, s.now.blues[g.from:g.to]
	if err := budget.Reserve(s.memory, queueAccount, &s.next.blues, len(blues)); err != nil {
		return err
	}
	for {
		room := s.next.blues[len(s.next.blues):][:len(blues)]
		rolled, kept := roll(room, blues, s.columns.moves[axis][side], s.columns.of[red], s.mostForBlue(red))
		s.next.blues = s.next.blues[:len(s.next.blues)+kept]
		if rolled == len(blues) {
			return nil
		}
		if err := s.add(s.graph.tilt(pair{red: g.red, blue: s.columns.nodes[axis][blues[rolled]]}, side)); err != nil {
			return err
		}
		blues = blues[rolled+1:]
	}
}

// roll moves blues, and puts in out those whose bound is at most most. It stops at one
// that ends in red's corridor, which is rare, and takes no other branch.
func roll(out, blues []column, moves []move, redColumn column, most int32) (rolled, kept int) {
	for i, blue := range blues {
		m := moves[blue]
		if m.to == redColumn {
			return i, kept
		}
		out[kept] = m.to
		kept += int(oneIf(m.least <= most))
	}
	return len(blues), kept
}

// mostForBlue returns the highest bound that blue may have while red is in a corridor.
func (s *sweep) mostForBlue(red node) int32 {
	if s.alone[red] <= s.left {
		return never // red needs no help
	}
	return s.left
}

// add puts a single state on the next level, if it is new and a win is in its reach.
func (s *sweep) add(p pair) error {
	if p.red == hole || p.blue == hole || s.helped[p.red] > s.left || s.helped[p.blue] > s.mostForBlue(p.red) {
		return nil
	}
	if p.red == p.blue {
		if kept, err := s.seen.keepNew(p.red, []column{sharedLow + column(oneIf(p.redIsLow))}); kept == 0 {
			return err
		}
		return budget.Append(s.memory, queueAccount, &s.next.shared, p)
	}
	if err := budget.Append(s.memory, queueAccount, &s.next.blues, s.columns.number(p.blue)); err != nil {
		return err
	}
	return s.endGroup(p.red, len(s.next.blues)-1)
}

// endGroup makes a group of the next level's blues from an index on, less those that
// have been seen with red in this corridor.
func (s *sweep) endGroup(red node, from int) error {
	if from == len(s.next.blues) {
		return nil
	}
	kept, err := s.seen.keepNew(red, s.next.blues[from:])
	if s.next.blues = s.next.blues[:from+kept]; kept == 0 {
		return err
	}
	return budget.Append(s.memory, queueAccount, &s.next.groups, group{red: red, from: from, to: from + kept})
}
