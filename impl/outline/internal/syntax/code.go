package syntax

import (
	"regexp"
	"slices"
	"strings"

	"example.com/hotpath/internal/scan"
)

const fieldName = `\b(?i:rectangles?|(?:character|item)[ _]?[xy])\b`

var (
	anyField = regexp.MustCompile(fieldName)

	// label matches what the judge's console puts before the arguments:
	// "입력값 〉" or "Input:".
	label = regexp.MustCompile(`^\pL[\pL\d\s]*[:〉]`)

	// callOpening matches code up to the last parenthesis before the arguments:
	// "solution(", "print(solution(" or "assert solution(".
	callOpening = regexp.MustCompile(`^[^\[{]*\(`)

	// naming matches the left of an assignment to one field or several, with
	// whatever declares them: "itemX =", "int[][] rectangle =", "itemX, itemY :=",
	// "itemX: int =" or "itemX:".
	naming = regexp.MustCompile(`^(?:\pL[\w\s:<>&\[\]]*?)??` + fieldName + `(?:\s*,\s*` + fieldName + `)*(?:\[\d*\])*\s*(?::[\pL\s\[\]]*=|=|:)`)

	// unfinished matches a line of code whose arguments are still to come.
	unfinished = regexp.MustCompile(`\w\((?:.*[\[{])?$`)

	// callByName matches a call that passes the variables on.
	callByName = regexp.MustCompile(`\w\(\s*` + fieldName + `\s*,`)
)

// opensCode reports whether a line begins a call or an assignment, even if it
// holds no list. "Rectangles:" alone is a title.
func opensCode(text string) bool {
	text = head(text)
	return unfinished.MatchString(text) || naming.MatchString(text) && !strings.HasSuffix(text, ":")
}

// readCode reads the five arguments: bare, in a call, or assigned to variables.
// A row of the table opens in the same way, and differs in having no commas.
func (d *Draft) readCode(c *cursor) error {
	d.Start = c.Position
	if !naming.MatchString(head(c.rest)) {
		c.take(label)
	}
	depth := 0
	for opening := c.take(callOpening); opening != ""; opening = c.take(callOpening) {
		depth += nesting(opening)
		c.peek()
	}
	c.acceptInLine('|')
	named, err := d.readArgument(c)
	if err != nil {
		return err
	}
	if cells := c.rest; !named && !c.atLineEnd() && c.peek() != ',' {
		return d.readCells(c.Position, cells)
	}
	for missing := d.firstMissing(); missing >= 0; missing = d.firstMissing() {
		if !c.acceptInLine(',') {
			if !named {
				return c.needsComma(missing)
			}
			if c.acceptInLine(';'); c.peek() == 0 || !naming.MatchString(head(c.rest)) {
				return c.needsName(missing)
			}
		}
		if named, err = d.readArgument(c); err != nil {
			return err
		}
	}
	if depth > 0 {
		return c.closeCall(depth)
	}
	if err := c.endLine(); err != nil {
		return err
	}
	return skipCallByName(c.lines)
}

// readArgument reads a value for each name that comes next, or with no name the
// value whose turn it is.
func (d *Draft) readArgument(c *cursor) (named bool, err error) {
	var names []string
	if next := c.peek(); next > '9' { // numbers, the usual case, need no search
		names = anyField.FindAllString(c.take(naming), -1)
	}
	if names == nil {
		turn := d.firstMissing()
		if slices.Contains(d.seen[turn:], true) {
			return false, c.needsName(turn)
		}
		return false, d.readField(c, turn)
	}
	for i, name := range names {
		field := slices.IndexFunc(fields, func(f string) bool { return isSpellingOf(name, f) })
		if i > 0 && !c.acceptInLine(',') {
			return true, c.needsComma(field)
		}
		if err := d.readField(c, field); err != nil {
			return true, err
		}
	}
	return true, nil
}

func (c *cursor) needsComma(field int) error {
	if c.atLineEnd() {
		return c.Errorf("the line ends where it needs a comma and %s", fields[field])
	}
	return c.unexpected("a comma and " + fields[field])
}

func (c *cursor) needsName(field int) error {
	if c.peek() == 0 {
		return c.unexpected(fields[field])
	}
	return c.unexpected("the name of a field that is still missing, as in " + fields[field] + " = ...")
}

// nesting returns how many more parentheses code opens than it closes.
func nesting(code string) int { return strings.Count(code, "(") - strings.Count(code, ")") }

// closeCall passes over what the program does with the answer: "))", ") == 17"
// or ") << endl;".
func (c *cursor) closeCall(depth int) error {
	c.accept(',')
	for depth > 0 {
		if c.peek() != ')' {
			return c.unexpected("the closing )")
		}
		if bracketed.MatchString(c.rest) {
			return c.Errorf("a second case follows in %s: give each a line of its own", scan.Quote(c.rest))
		}
		depth, c.rest = depth+nesting(c.rest), ""
	}
	return nil
}

// skipCallByName passes over the call that may follow the assignments.
func skipCallByName(s *scan.Scanner) error {
	line, _ := s.Peek(0)
	if !strings.Contains(head(line.Text), "(") || !isHeader(line.Text) || !callByName.MatchString(line.Text) {
		return nil
	}
	if s.Next(); !namesFieldsInOrder(line.Text) {
		return line.Errorf("the call's arguments must be %s, in that order", strings.Join(fields, ", "))
	}
	return nil
}
