// Package marbleoracle plays marble escape slowly and literally, to check the
// solvers by. It shares no logic with them.
package marbleoracle

import (
	"fmt"
	"math"
	"slices"

	"example.com/hotpath/impl/marble"
)

// A Cell is a place on the board, counted from 0.
type Cell struct{ Row, Col int }

// Dropped is where a marble is once it has gone down the hole.
var Dropped = Cell{-1, -1}

// Marbles says where both marbles are.
type Marbles struct{ Red, Blue Cell }

var steps = map[rune]Cell{'L': {0, -1}, 'R': {0, 1}, 'U': {-1, 0}, 'D': {1, 0}}

// Start returns where the marbles of p are before the first tilt.
func Start(p *marble.Problem) Marbles {
	var m Marbles
	for i, cell := range p.Cells {
		switch cell {
		case marble.Red:
			m.Red = Cell{i / p.Cols, i % p.Cols}
		case marble.Blue:
			m.Blue = Cell{i / p.Cols, i % p.Cols}
		}
	}
	return m
}

// Tilt nudges the marbles in turn towards L, R, U or D until neither can move.
func Tilt(p *marble.Problem, m Marbles, letter rune) Marbles {
	step := steps[letter]
	for {
		before := m
		m.Red = nudge(p, m.Red, m.Blue, step)
		m.Blue = nudge(p, m.Blue, m.Red, step)
		if m == before {
			return m
		}
	}
}

func nudge(p *marble.Problem, at, other, step Cell) Cell {
	if at == Dropped {
		return at
	}
	next := Cell{at.Row + step.Row, at.Col + step.Col}
	switch cell := p.Cells[next.Row*p.Cols+next.Col]; {
	case cell == marble.Wall || next == other:
		return at
	case cell == marble.Hole:
		return Dropped
	default:
		return next
	}
}

// Won reports whether red has dropped and blue has not.
func (m Marbles) Won() bool { return m.Red == Dropped && m.Blue != Dropped }

// Limit returns the most tilts that p's judge allows.
func Limit(p *marble.Problem) int {
	if p.Judge == marble.Judge15653 {
		return math.MaxInt
	}
	return 10
}

// Fewest returns the fewest tilts that p's judge allows and that drop red
// alone, or marble.Unsolved.
func Fewest(p *marble.Problem) int {
	if path := Shortest(p, Limit(p), Marbles.Won); path != "" {
		return len(path)
	}
	return marble.Unsolved
}

// Shortest returns a shortest sequence of at most limit tilts that reaches the
// goal, or "". No tilt follows one that drops a marble.
func Shortest(p *marble.Problem, limit int, goal func(Marbles) bool) string {
	levels := [][]Marbles{{Start(p)}}
	seen := map[Marbles]bool{Start(p): true}
	for tilts := 0; tilts < limit && len(levels[tilts]) > 0; tilts++ {
		var next []Marbles
		for _, m := range levels[tilts] {
			for _, letter := range "LRUD" {
				switch after := Tilt(p, m, letter); {
				case goal(after):
					return pathTo(p, levels, after)
				case after.Red != Dropped && after.Blue != Dropped && !seen[after]:
					seen[after] = true
					next = append(next, after)
				}
			}
		}
		levels = append(levels, next)
	}
	return ""
}

// pathTo works back from end through the levels of a breadth-first search.
func pathTo(p *marble.Problem, levels [][]Marbles, end Marbles) string {
	path := ""
	for _, level := range slices.Backward(levels) {
		for _, letter := range "LRUD" {
			if i := slices.IndexFunc(level, func(m Marbles) bool { return Tilt(p, m, letter) == end }); i >= 0 {
				path, end = string(letter)+path, level[i]
				break
			}
		}
	}
	return path
}

// Replay plays a sequence of the letters L, R, U and D on p, and returns an
// error unless its last tilt, and no earlier one, drops red, and none drops blue.
func Replay(p *marble.Problem, path string) error {
	m := Start(p)
	for i, letter := range path {
		if _, ok := steps[letter]; !ok {
			return fmt.Errorf("path %q: %q is none of L R U D", path, letter)
		}
		if m.Red == Dropped {
			return fmt.Errorf("path %q: red has dropped before tilt %d", path, i+1)
		}
		if m = Tilt(p, m, letter); m.Blue == Dropped {
			return fmt.Errorf("path %q: tilt %d drops blue", path, i+1)
		}
	}
	if m.Red != Dropped {
		return fmt.Errorf("path %q leaves red on the board", path)
	}
	return nil
}
