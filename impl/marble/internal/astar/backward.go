package astar

import "example.com/hotpath/impl/marble/board"

// stepBack takes the backward search one tilt further from the win.
func (t *TwoWay) stepBack() error {
	for _, n := range t.backward.descend() {
		t.search.progress.Advance(1)
		for d := range board.Directions {
			if !t.atRest(n.state, d) {
				continue
			}
			for _, earlier := range perpendicular[d] {
				if err := t.addOrigins(n.state, d, earlier); err != nil {
					return err
				}
			}
		}
	}
	for last := len(t.endings) - 1; last >= 0 && t.endings[last].tilts == t.backward.depth; last-- {
		if err := t.backward.add(node{state: t.endings[last].state}); err != nil {
			return err
		}
		t.endings = t.endings[:last]
	}
	return nil
}

var perpendicular = [board.Directions][2]board.Direction{
	board.Left:  {board.Up, board.Down},
	board.Right: {board.Up, board.Down},
	board.Up:    {board.Left, board.Right},
	board.Down:  {board.Left, board.Right},
}

// atRest reports whether a tilt in direction d could have ended in s.
func (t *TwoWay) atRest(s board.State, d board.Direction) bool {
	beforeRed, beforeBlue := s.Red.Step(d, 1), s.Blue.Step(d, 1)
	return (beforeRed == s.Blue || t.isWall(beforeRed)) && (beforeBlue == s.Red || t.isWall(beforeBlue))
}

// addOrigins adds the states that a tilt in direction d takes to s, and in which
// an earlier tilt could have ended. Marbles at rest have a wall before one of
// them at least, which is what keeps the origins few.
func (t *TwoWay) addOrigins(s board.State, d, earlier board.Direction) error {
	redBehind, blueBehind := s.Red.Step(d, 1) == s.Blue, s.Blue.Step(d, 1) == s.Red
	// Red can have rested on blue only if blue rolls along the next line.
	beside := s.Red.Step(earlier, 1)
	mayRestOnBlue := beside.Row == s.Blue.Row
	if d >= board.Up {
		mayRestOnBlue = beside.Col == s.Blue.Col
	}
	for red, redSteps := s.Red, 0; t.isFloor(red); red, redSteps = red.Step(d, -1), redSteps+1 {
		if !mayRestOnBlue && !t.isWall(red.Step(earlier, 1)) {
			continue
		}
		for blue, blueSteps := s.Blue, 0; t.isFloor(blue); blue, blueSteps = blue.Step(d, -1), blueSteps+1 {
			origin := board.State{Red: red, Blue: blue}
			overtook := redBehind && blueSteps > redSteps || blueBehind && redSteps > blueSteps
			if overtook || !t.atRest(origin, earlier) {
				continue
			}
			if err := t.backward.add(node{state: origin}); err != nil {
				return err
			}
		}
	}
	return nil
}
