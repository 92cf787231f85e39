package syntax

import (
	"regexp"
	"slices"
	"strings"

	"example.com/hotpath/internal/scan"
)

// A cursor reads the forms that have brackets, which may span lines or put a
// million rectangles on one. It takes a line only when it needs more, so that a
// case leaves the scanner at the start of the next.
//
// A JSON decoder could not take its place: these lists also come in braces and
// with trailing commas, and an error has to name its line.
type cursor struct {
	lines *scan.Scanner
	scan.Position
	rest string // of the current line
}

func newCursor(s *scan.Scanner) *cursor {
	line, _ := s.Next()
	return &cursor{lines: s, Position: line.Position, rest: line.Text}
}

// atLineEnd skips spaces, and reports whether that uses up the line.
func (c *cursor) atLineEnd() bool {
	c.rest = strings.TrimLeft(c.rest, " \t")
	return c.rest == ""
}

// peek returns the next character, from a later line if need be, or 0 at the
// end of the file.
func (c *cursor) peek() byte {
	if c.atLineEnd() {
		line, ok := c.lines.Next()
		if !ok {
			return 0
		}
		c.Position, c.rest = line.Position, line.Text
	}
	return c.rest[0]
}

// accept takes the next character if it is b.
func (c *cursor) accept(b byte) bool {
	if c.peek() != b {
		return false
	}
	c.rest = c.rest[1:]
	return true
}

// acceptInLine is accept, but only within the current line.
func (c *cursor) acceptInLine(b byte) bool { return !c.atLineEnd() && c.accept(b) }

// take takes and returns what an anchored pattern matches on the current line.
func (c *cursor) take(pattern *regexp.Regexp) string {
	c.atLineEnd()
	match := pattern.FindString(head(c.rest))
	c.rest = c.rest[len(match):]
	return match
}

// head is as much of a line as the code before a value can take up.
func head(text string) string { return text[:min(len(text), 200)] }

// unexpected returns the error for finding something other than want.
func (c *cursor) unexpected(want string) error {
	if c.peek() == 0 {
		return c.Errorf("the file ends where it needs %s", want)
	}
	return c.Errorf("want %s, found %s", want, scan.Quote(c.rest))
}

// number reads a whole number; what names it in an error.
func (c *cursor) number(what string) (int, error) {
	c.peek()
	end := strings.IndexAny(c.rest, " \t,;|[]{}()")
	if end < 0 {
		end = len(c.rest)
	}
	if end == 0 {
		return 0, c.unexpected(what)
	}
	n, err := scan.Int(c.rest[:end])
	if err != nil {
		return 0, c.Errorf("want %s, but %w", what, err)
	}
	c.rest = c.rest[end:]
	return n, nil
}

// list reads a list in brackets of any kind, calling item to read each element.
func (c *cursor) list(what string, item func() error) error {
	var closer byte
	switch {
	case c.accept('['):
		closer = ']'
	case c.accept('{'):
		closer = '}'
	case c.accept('('):
		closer = ')'
	default:
		return c.unexpected(what)
	}
	for !c.accept(closer) {
		if err := item(); err != nil {
			return err
		}
		if !c.accept(',') && c.peek() != closer {
			return c.unexpected("a comma or " + string(closer))
		}
	}
	return nil
}

// endLine checks that nothing follows a case on its line but a comma or semicolon.
func (c *cursor) endLine() error {
	_ = c.acceptInLine(',') || c.acceptInLine(';')
	if c.atLineEnd() {
		return nil
	}
	return scan.PastedAnswer(scan.Line{Position: c.Position, Text: c.rest})
}

// arrayType matches what Java, Go and C++ put before an array in braces.
var arrayType = regexp.MustCompile(`^(new\s+int\s*\[\]\s*\[\]|\[\]\[4?\]int\d*|(std::)?vector\s*<[\w\s:<>]+>)`)

// readRectangles reads [[x1,y1,x2,y2],...].
func (d *Draft) readRectangles(c *cursor) error {
	if c.peek(); strings.HasPrefix(c.rest, `"[`) {
		return c.Errorf("the rectangles are in quotes, as in a CSV file: remove the quotes, or save the table with tabs")
	}
	c.take(arrayType)
	return c.list("the rectangles, as [[x1,y1,x2,y2],...]", func() error {
		c.peek()
		start := c.Position
		var numbers [4]int
		found := 0
		err := c.list("a rectangle, as [x1,y1,x2,y2]", func() error {
			n, err := c.number("a coordinate")
			if found < len(numbers) {
				numbers[found] = n
			}
			found++
			return err
		})
		if err != nil {
			return err
		}
		if found != len(numbers) {
			return start.Errorf("rectangle %d has %s: want [x1,y1,x2,y2]", len(d.Rectangles)+1, scan.Plural(found, "number"))
		}
		return d.addRectangle(start, numbers)
	})
}

// readField reads the value of fields[field], which must be new to the case.
func (d *Draft) readField(c *cursor, field int) error {
	if d.seen[field] {
		return c.Errorf("the field %q is given twice", fields[field])
	}
	d.seen[field] = true
	if field == 0 {
		return d.readRectangles(c)
	}
	n, err := c.number(fields[field])
	if err != nil {
		return err
	}
	return d.setPoint(c.Position, field-1, n)
}

// firstMissing returns the first field that has not been read, or -1.
func (d *Draft) firstMissing() int { return slices.Index(d.seen[:], false) }
