package syntax

import (
	"fmt"
	"strings"

	"example.com/hotpath/impl/outline/internal/plane"
	"example.com/hotpath/internal/scan"
)

// isPlainRow reports whether a line is meant as four plain numbers, right or
// not. A lone number above such a line is a case's n; above anything else it is
// a count of cases or an answer.
func isPlainRow(text string) bool {
	return strings.ContainsAny(text, " \t,;") && !strings.ContainsAny(text, "[{|") && !isData(text)
}

// readPlain reads n, n rectangles and the points.
func (d *Draft) readPlain(s *scan.Scanner) error {
	head, _ := s.Next()
	d.Start = head.Position
	n, err := parseSize(head)
	if err != nil {
		return scan.BadOpening(err)
	}
	for range n {
		line, numbers, err := readFour(s, head, n, len(d.Rectangles))
		if err != nil {
			return err
		}
		if err := d.addRectangle(line, numbers); err != nil {
			return err
		}
	}
	line, numbers, err := readFour(s, head, n, n)
	if err != nil {
		return err
	}
	// Too small an n would otherwise take a rectangle for the points.
	if extra, ok := s.Peek(0); ok && extra.HasInts(4) {
		return extra.Errorf("one line too many: the count of rectangles is %d on line %d, so the character and item were line %d",
			n, head.Line, line.Line)
	}
	for i, number := range numbers {
		if err := d.setPoint(line, i, number); err != nil {
			return err
		}
	}
	return nil
}

func parseSize(line scan.Line) (int, error) {
	var size [1]int
	found, err := line.Ints(size[:])
	switch {
	case err != nil:
		return 0, fmt.Errorf("%w, and opens no other form of case", err)
	case found != 1:
		return 0, line.Errorf("want the count of rectangles on a line of its own, found %s: is the size line missing?", scan.Quote(line.Text))
	case size[0] < 1 || size[0] > plane.MaxRectangles:
		return 0, line.Errorf("the count of rectangles is %d, but must be from 1 to %d", size[0], plane.MaxRectangles)
	}
	return size[0], nil
}

// readFour reads the i'th line of four numbers in a case of n rectangles.
func readFour(s *scan.Scanner, head scan.Line, n, i int) (at scan.Position, numbers [4]int, err error) {
	line, ok := s.Next()
	found, err := line.Ints(numbers[:])
	switch {
	case err != nil:
	case !ok || found == 1:
		err = s.Errorf("the case ends after %s of four numbers, but the count of rectangles is %d on line %d: want %d, the last for the character and item",
			scan.Plural(i, "line"), n, head.Line, n+1)
	case found != len(numbers) && i < n:
		err = line.Errorf(`rectangle %d has %d numbers: want "x1 y1 x2 y2"`, i+1, found)
	case found != len(numbers):
		err = line.Errorf(`want "characterX characterY itemX itemY", found %d numbers`, found)
	}
	return line.Position, numbers, err
}
