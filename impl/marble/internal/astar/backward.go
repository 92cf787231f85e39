package astar

import (
	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/marble/internal/keyset"
)

// An ending is a state just after a collision, and the tilts that win from it.
type ending struct {
	state board.State
	tilts int
}

// backward is a breadth-first search that undoes tilts, from the endings on.
type backward struct {
	memory *board.Memory
	grid   board.Grid

	endings []ending // those yet to join, the furthest from a win first
	seen    keyset.Set
	depth   int
	level   []board.State // the states that are depth tilts from a win
	nearer  []board.State // and one tilt fewer
}

func (b *backward) reset(g board.Grid) error {
	b.grid, b.depth, b.level, b.endings = g, 0, b.level[:0], b.endings[:0]
	return b.seen.Reset(b.memory)
}

func (b *backward) exhausted() bool { return len(b.level) == 0 && len(b.endings) == 0 }

// step takes the search one tilt further from the win.
func (b *backward) step() error {
	b.depth++
	b.level, b.nearer = b.nearer[:0], b.level
	for _, s := range b.nearer {
		for d := range board.Directions {
			if !b.atRest(s, d) {
				continue
			}
			for _, earlier := range perpendicular(d) {
				if err := b.addOrigins(s, d, earlier); err != nil {
					return err
				}
			}
		}
	}
	for last := len(b.endings) - 1; last >= 0 && b.endings[last].tilts == b.depth; last-- {
		if err := b.add(b.endings[last].state); err != nil {
			return err
		}
		b.endings = b.endings[:last]
	}
	return nil
}

// atRest reports whether a tilt in direction d could have ended in s.
func (b *backward) atRest(s board.State, d board.Direction) bool {
	beforeRed, beforeBlue := s.Red.Step(d, 1), s.Blue.Step(d, 1)
	return (beforeRed == s.Blue || b.isWall(beforeRed)) && (beforeBlue == s.Red || b.isWall(beforeBlue))
}

// addOrigins adds the states that a tilt in direction d takes to s, and in which
// an earlier tilt could have ended. The second condition keeps them few.
func (b *backward) addOrigins(s board.State, d, earlier board.Direction) error {
	redBehind, blueBehind := s.Red.Step(d, 1) == s.Blue, s.Blue.Step(d, 1) == s.Red

	// Red can have rested on blue only if blue rolls along the next line.
	beside := s.Red.Step(earlier, 1)
	mayRestOnBlue := beside.Row == s.Blue.Row
	if d >= board.Up {
		mayRestOnBlue = beside.Col == s.Blue.Col
	}
	for red, redSteps := s.Red, 0; b.isFloor(red); red, redSteps = red.Step(d, -1), redSteps+1 {
		if !mayRestOnBlue && !b.isWall(red.Step(earlier, 1)) {
			continue
		}
		for blue, blueSteps := s.Blue, 0; b.isFloor(blue); blue, blueSteps = blue.Step(d, -1), blueSteps+1 {
			origin := board.State{Red: red, Blue: blue}
			overtook := redBehind && blueSteps > redSteps || blueBehind && redSteps > blueSteps
			if overtook || !b.atRest(origin, earlier) {
				continue
			}
			if err := b.add(origin); err != nil {
				return err
			}
		}
	}
	return nil
}

// add puts s on this level, unless it has been seen.
func (b *backward) add(s board.State) error {
	if err := b.seen.Reserve(1); err != nil || !b.seen.Add(s.Key()) {
		return err
	}
	return board.Append(b.memory, "the queue", &b.level, s)
}

func (b *backward) isWall(p board.Pos) bool { return b.grid.Cells[p.Index(b.grid.Cols)] == board.Wall }

func (b *backward) isFloor(p board.Pos) bool {
	cell := b.grid.Cells[p.Index(b.grid.Cols)]
	return cell != board.Wall && cell != board.Hole
}
