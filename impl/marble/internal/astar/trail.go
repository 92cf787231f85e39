package astar

import "example.com/hotpath/impl/marble/board"

// A Trail is a sequence of tilts, of which it remembers the last 16.
type Trail struct {
	Tilts int32
	Path  board.Path
}

func (t Trail) then(d board.Direction) Trail { return Trail{t.Tilts + 1, t.Path.Then(d)} }

// useful returns the directions worth trying next. A second tilt on one axis
// ends where it would have without the first.
func (t Trail) useful() []board.Direction {
	if t.Tilts == 0 {
		return directions
	}
	return perpendicular(t.Path.Back(0))
}

var directions = []board.Direction{board.Left, board.Right, board.Up, board.Down}

func perpendicular(d board.Direction) []board.Direction {
	if d <= board.Right {
		return directions[2:]
	}
	return directions[:2]
}
