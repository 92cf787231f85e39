// Package syntax reads the ways in which people write an outline case: plain
// numbers, JSON, code that calls the judge's function or assigns its arguments,
// and a row of its table.
package syntax

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"example.com/hotpath/impl/outline/internal/plane"
	"example.com/hotpath/internal/scan"
)

// Cases reads a whole file, and makes each case with finish.
func Cases[Case any](name string, r io.Reader, finish func(*Draft) (Case, error)) ([]Case, error) {
	appendCases := func(cases []Case, s *scan.Scanner) ([]Case, error) {
		err := read(s, func(d *Draft) error {
			c, err := finish(d)
			cases = append(cases, c)
			return err
		})
		return cases, err
	}
	return scan.Cases(name, r, scan.Format[Case]{Append: appendCases, IsData: isData, FollowsSize: isPlainRow})
}

// fields are the names of a case's parts, in the order that the judge gives them.
var fields = []string{"rectangle", "characterX", "characterY", "itemX", "itemY"}

// bracketed matches what only a case holds: brackets within brackets, a list of
// numbers, or a field of an object.
var bracketed = regexp.MustCompile(`[\[{]\s*([\[{]|-?\d+\s*,)|\{\s*["'\pL]|"\s*:`)

func isData(text string) bool {
	return bracketed.MatchString(text) || isHeader(text) || opensCode(text)
}

// read passes the next case to done, or several if they are written as one.
func read(s *scan.Scanner, done func(*Draft) error) error {
	if err := skipHeader(s); err != nil {
		return err
	}
	first, _ := s.Peek(0)
	var d Draft
	var err error
	switch {
	case !strings.ContainsAny(first.Text, "[{") && !opensCode(first.Text):
		err = d.readPlain(s)
	case opensObject(s):
		return readObjects(newCursor(s), done)
	default:
		err = d.readCode(newCursor(s))
	}
	if err != nil {
		return err
	}
	return done(&d)
}

// A Draft is a case being read, with the line that each part came from.
type Draft struct {
	Rectangles []plane.Rect
	Points     [4]int32 // characterX, characterY, itemX, itemY

	Start          scan.Position
	RectangleLines []int
	PointLines     [4]int

	seen [5]bool // by field
}

func (d *Draft) addRectangle(at scan.Position, numbers [4]int) error {
	if len(d.Rectangles) == plane.MaxRectangles {
		return at.Errorf("there are more than %d rectangles", plane.MaxRectangles)
	}
	for _, n := range numbers {
		if err := checkCoordinate(n); err != nil {
			return at.Errorf("rectangle %d: %w", len(d.Rectangles)+1, err)
		}
	}
	d.Rectangles = append(d.Rectangles, plane.Rect{X1: int32(numbers[0]), Y1: int32(numbers[1]), X2: int32(numbers[2]), Y2: int32(numbers[3])})
	d.RectangleLines = append(d.RectangleLines, at.Line)
	return nil
}

// setPoint sets the i'th of characterX, characterY, itemX and itemY.
func (d *Draft) setPoint(at scan.Position, i, n int) error {
	if err := checkCoordinate(n); err != nil {
		return at.Errorf("%s: %w", fields[1+i], err)
	}
	d.Points[i], d.PointLines[i] = int32(n), at.Line
	return nil
}

func checkCoordinate(n int) error {
	if n < -plane.MaxCoordinate || n > plane.MaxCoordinate {
		return fmt.Errorf("the coordinate %d is outside %d to %d", n, -plane.MaxCoordinate, plane.MaxCoordinate)
	}
	return nil
}
