package outline

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"example.com/hotpath/internal/scan"
)

// Parse reads one valid case or more. Each is a JSON object, the arguments of
// the judge's call, a row of its table, or plain numbers: n, then n lines
// "x1 y1 x2 y2", then "characterX characterY itemX itemY". A count may come
// first, and a title above any case. Errors have the form "name:line: cause".
func Parse(name string, r io.Reader) ([]Problem, error) {
	return scan.Cases(name, r, scan.Format[Problem]{Append: appendCases, IsData: isData, FollowsSize: isPlainRow})
}

// fields are the names of a case's parts, in the order that the judge gives them.
var fields = []string{"rectangle", "characterX", "characterY", "itemX", "itemY"}

// bracketed matches what only a case holds: brackets within brackets, a list of
// numbers, or a field of an object.
var bracketed = regexp.MustCompile(`[\[{]\s*([\[{]|-?\d+\s*,)|\{\s*["'\pL]|"\s*:`)

func isData(text string) bool { return bracketed.MatchString(text) || isHeader(text) }

func appendCases(cases []Problem, s *scan.Scanner) ([]Problem, error) {
	if err := skipHeader(s); err != nil {
		return nil, err
	}
	first, _ := s.Peek(0)
	var d draft
	var err error
	switch {
	case !strings.ContainsAny(first.Text, "[{"):
		err = d.readPlain(s)
	case opensObject(s):
		return appendObjects(cases, newCursor(s))
	default:
		err = d.readRow(newCursor(s))
	}
	if err != nil {
		return nil, err
	}
	return d.appendTo(cases)
}

// A draft is a case being read, with the line that each part came from.
type draft struct {
	rectangles []Rect
	points     [4]int32 // in the order of fields

	start          scan.Position
	rectangleLines []int
	pointLines     [4]int
}

func (d *draft) addRectangle(at scan.Position, numbers [4]int) error {
	if len(d.rectangles) == MaxRectangles {
		return at.Errorf("there are more than %d rectangles", MaxRectangles)
	}
	for _, n := range numbers {
		if err := checkCoordinate(n); err != nil {
			return at.Errorf("rectangle %d: %w", len(d.rectangles)+1, err)
		}
	}
	d.rectangles = append(d.rectangles, Rect{X1: int32(numbers[0]), Y1: int32(numbers[1]), X2: int32(numbers[2]), Y2: int32(numbers[3])})
	d.rectangleLines = append(d.rectangleLines, at.Line)
	return nil
}

// setPoint sets the i'th of characterX, characterY, itemX and itemY.
func (d *draft) setPoint(at scan.Position, i, n int) error {
	if err := checkCoordinate(n); err != nil {
		return at.Errorf("%s: %w", fields[1+i], err)
	}
	d.points[i], d.pointLines[i] = int32(n), at.Line
	return nil
}

func checkCoordinate(n int) error {
	if n < -MaxCoordinate || n > MaxCoordinate {
		return fmt.Errorf("the coordinate %d is outside %d to %d", n, -MaxCoordinate, MaxCoordinate)
	}
	return nil
}

// appendTo appends the finished case, or blames the line of the part at fault.
func (d *draft) appendTo(cases []Problem) ([]Problem, error) {
	p := Problem{
		Rectangles: d.rectangles,
		Character:  Point{X: d.points[0], Y: d.points[1]},
		Item:       Point{X: d.points[2], Y: d.points[3]},
	}
	err := p.Validate()
	if err == nil {
		return append(cases, p), nil
	}
	at := d.start
	if invalid, ok := errors.AsType[*InvalidError](err); ok {
		switch invalid.Part {
		case PartRectangle:
			at.Line = d.rectangleLines[invalid.Index]
		case PartCharacter:
			at.Line = d.pointLines[0]
		case PartItem:
			at.Line = d.pointLines[2]
		}
	}
	return nil, at.Errorf("%w", err)
}
