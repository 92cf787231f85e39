package maze

import (
	"io"
	"strconv"
	"strings"

	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/internal/scan"
)

// Parse reads one valid case or more, each as "N M K", N rows of N numbers, M
// runners' "r c" and the exit's "r c". A count may come first, and a title
// above any case. Errors have the form "name:line: cause".
func Parse(name string, r io.Reader) ([]Problem, error) {
	return scan.Cases(name, r, scan.Format[Problem]{Append: appendCase})
}

func appendCase(cases []Problem, s *scan.Scanner) ([]Problem, error) {
	head, _ := s.Next()
	side, runners, turns, err := parseSizes(head)
	if err != nil {
		return nil, scan.BadOpening(err)
	}
	p := Problem{Turns: turns}
	if p.Board, err = readBoard(s, side); err != nil {
		return nil, err
	}
	places, err := readPlaces(s, head, side, runners)
	if err != nil {
		return nil, err
	}
	if err := p.setPlaces(places); err != nil {
		return nil, err
	}
	if err := p.Validate(); err != nil {
		return nil, head.Errorf("%w", err)
	}
	return append(cases, p), nil
}

func parseSizes(line scan.Line) (side, runners, turns int, err error) {
	var sizes [3]int
	n, err := line.Ints(sizes[:])
	side, runners, turns = sizes[0], sizes[1], sizes[2]
	switch {
	case err != nil:
	case n > len(sizes), n == len(sizes) && side == 0:
		err = line.Errorf(`want the size line "N M K", found %s: is the size line missing?`, scan.Quote(line.Text))
	case n < len(sizes):
		err = line.Errorf(`the size line "N M K" needs 3 numbers, but has %d`, n)
	case side < MinSide || side > MaxSide:
		err = line.Errorf("the side N is %d, but must be from %d to %d", side, MinSide, MaxSide)
	case runners < 1 || runners > MaxRunners:
		err = line.Errorf("the number of runners M is %d, but must be from 1 to %d", runners, MaxRunners)
	case turns < 1 || turns > MaxTurns:
		err = line.Errorf("the number of turns K is %d, but must be from 1 to %d", turns, MaxTurns)
	}
	return side, runners, turns, err
}

func readBoard(s *scan.Scanner, side int) (board.Board, error) {
	b := board.Board{Side: side, Cells: make([]byte, 0, side*side)}
	strengths := make([]int, side)
	for row := range side {
		line, ok := s.Next()
		if !ok {
			return b, s.Errorf("the file ends after %d of the board's %d rows", row, side)
		}
		if err := parseRow(line, row, strengths); err != nil {
			return b, err
		}
		for _, strength := range strengths {
			b.Cells = append(b.Cells, byte(strength))
		}
	}
	return b, nil
}

func parseRow(line scan.Line, row int, strengths []int) error {
	side := len(strengths)
	n, err := line.Ints(strengths)
	switch {
	case len(line.Text) == side && strings.Trim(line.Text, "0123456789") == "":
		return line.Errorf("row %d needs spaces between its %d numbers", row+1, side)
	case err != nil:
		return err
	case n == 2 && n < side:
		return line.Errorf("row %d is short: it has 2 numbers, but N is %d; is a row missing?", row+1, side)
	case n < side:
		return line.Errorf("row %d is short: it has %s, but N is %d", row+1, scan.Plural(n, "number"), side)
	case n > side:
		return line.Errorf("row %d is long: it has %d numbers, but N is %d", row+1, n, side)
	}
	for col, strength := range strengths {
		if strength < 0 || strength > MaxStrength {
			return line.Errorf("row %d, column %d is %d, but a cell must be from 0 to %d", row+1, col+1, strength, MaxStrength)
		}
	}
	return nil
}

// A place is a runner or the exit, and the line that gives it.
type place struct {
	board.Point
	line scan.Position
}

// readPlaces reads the runners and then the exit. A wrong M would make a runner
// of the exit or the reverse, so the lines are counted before any is judged.
func readPlaces(s *scan.Scanner, head scan.Line, side, runners int) ([]place, error) {
	var places []place
	for len(places) <= runners {
		line, ok := s.Next()
		if !ok {
			return nil, s.Errorf(`the file ends after %s "r c", but M is %d on line %d: want %d, for the runners and the exit`,
				scan.Plural(len(places), "line"), runners, head.Line, runners+1)
		}
		var at [2]int
		n, err := line.Ints(at[:])
		switch {
		case err != nil:
			return nil, err
		case n != len(at) && n == side && len(places) == 0:
			return nil, line.Errorf(`want a runner's "r c", found another row: N is %d on line %d`, side, head.Line)
		case n != len(at):
			return nil, line.Errorf(`want "r c" for %s, found %s (M is %d on line %d)`,
				placeName(len(places), runners), scan.Quote(line.Text), runners, head.Line)
		}
		places = append(places, place{board.Point{Row: at[0] - 1, Col: at[1] - 1}, line.Position})
	}
	if extra, ok := s.Peek(0); ok && extra.HasInts(2) {
		return nil, extra.Errorf(`one line "r c" too many: M is %d on line %d, so the exit was line %d`,
			runners, head.Line, places[runners].line.Line)
	}
	return places, nil
}

func placeName(i, runners int) string {
	if i == runners {
		return "the exit"
	}
	return "runner " + strconv.Itoa(i+1)
}

// setPlaces puts the runners and the exit, which comes last, on p's board.
func (p *Problem) setPlaces(places []place) error {
	runners := len(places) - 1
	p.Exit = places[runners].Point
	p.Runners = make([]board.Point, runners)
	for i, at := range places {
		fault := p.faultOf(at.Point)
		switch {
		case !p.Board.Contains(at.Point):
			fault += ": rows and columns count from 1 to " + strconv.Itoa(p.Board.Side)
		case fault == "" && i < runners && at.Point == p.Exit:
			fault = "on the exit"
		}
		if fault != "" {
			return at.line.Errorf("%s at row %d, column %d is %s", placeName(i, runners), at.Row+1, at.Col+1, fault)
		}
		if i < runners {
			p.Runners[i] = at.Point
		}
	}
	return nil
}
