package syntax

import (
	"regexp"
	"slices"
	"strings"

	"example.com/hotpath/internal/scan"
)

// objectOpening tells an object, or an array of them, from rectangles in braces.
var objectOpening = regexp.MustCompile(`^\[?\s*\{\s*["'\pL}]`)

// opensObject reports whether an object comes next. Its opening may be spread
// over three lines.
func opensObject(s *scan.Scanner) bool {
	const enough = 64
	opening := ""
	for i := range 3 {
		line, _ := s.Peek(i)
		opening += line.Text[:min(len(line.Text), enough)]
	}
	return objectOpening.MatchString(opening)
}

// readObjects reads an array of objects, or those that share a line.
func readObjects(c *cursor, done func(*Draft) error) error {
	readOne := func() error {
		var d Draft
		if err := d.readObject(c); err != nil {
			return err
		}
		return done(&d)
	}
	if c.peek() == '[' {
		if err := c.list("an array", readOne); err != nil {
			return err
		}
		return c.endLine()
	}
	for {
		if err := readOne(); err != nil {
			return err
		}
		c.acceptInLine(',')
		if c.atLineEnd() || c.peek() != '{' {
			return c.endLine()
		}
	}
}

func (d *Draft) readObject(c *cursor) error {
	if c.peek() != '{' {
		return c.unexpected("an object")
	}
	d.Start = c.Position
	err := c.list("an object", func() error {
		field, err := readKey(c)
		if err != nil {
			return err
		}
		return d.readField(c, field)
	})
	if missing := d.firstMissing(); err == nil && missing >= 0 {
		return d.Start.Errorf("the field %q is missing", fields[missing])
	}
	return err
}

// readKey reads a field's name and its colon, and returns its index in fields.
func readKey(c *cursor) (int, error) {
	if c.peek() != '"' {
		return 0, c.unexpected("a field's name in double quotes")
	}
	name, rest, closed := strings.Cut(c.rest[1:], `"`)
	field := slices.Index(fields, name)
	switch {
	case !closed:
		return 0, c.Errorf("the quote before %s is never closed", scan.Quote(name))
	case field < 0:
		return 0, c.Errorf("unknown field %s: the fields are %s", scan.Quote(name), strings.Join(fields, ", "))
	}
	c.rest = rest
	if !c.accept(':') {
		return 0, c.unexpected("a colon")
	}
	return field, nil
}
