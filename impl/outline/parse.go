package outline

import (
	"errors"
	"io"

	"example.com/hotpath/impl/outline/internal/syntax"
)

// Parse reads one valid case or more. Each is a JSON object, the arguments of
// the judge's call, a row of its table, or plain numbers: n, then n lines
// "x1 y1 x2 y2", then "characterX characterY itemX itemY". A count may come
// first, and a title above any case. Errors have the form "name:line: cause".
func Parse(name string, r io.Reader) ([]Problem, error) {
	return syntax.Cases(name, r, finish)
}

// finish returns the case if it is valid, or blames the line of the part at fault.
func finish(d *syntax.Draft) (Problem, error) {
	p := Problem{
		Rectangles: d.Rectangles,
		Character:  Point{X: d.Points[0], Y: d.Points[1]},
		Item:       Point{X: d.Points[2], Y: d.Points[3]},
	}
	err := p.Validate()
	if err == nil {
		return p, nil
	}
	at := d.Start
	if invalid, ok := errors.AsType[*InvalidError](err); ok {
		switch invalid.Part {
		case PartRectangle:
			at.Line = d.RectangleLines[invalid.Index]
		case PartCharacter:
			at.Line = d.PointLines[0]
		case PartItem:
			at.Line = d.PointLines[2]
		}
	}
	return Problem{}, at.Errorf("%w", err)
}
