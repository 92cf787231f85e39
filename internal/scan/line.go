package scan

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Position is a line of a file, counting from 1.
type Position struct {
	File string
	Line int
}

// Errorf returns an error of the form "file:line: cause".
func (p Position) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", p.File, p.Line, fmt.Errorf(format, args...))
}

// A Line is a line that is not blank. Its text is trimmed, has no comment, and the
// only white space in it is spaces and tabs.
type Line struct {
	Position
	Text string
}

// Ints reads a line of whole numbers. It returns how many there are, and
// stores as many as fit in dst.
func (l Line) Ints(dst []int) (int, error) {
	n := 0
	for field := range strings.FieldsSeq(l.Text) {
		value, err := Int(field)
		if err != nil {
			if n > 0 && strings.Trim(field, "Oo") != "" && !strings.ContainsAny(field, "0123456789") {
				return n, l.Errorf("%w: if it is a comment, put # before it", err)
			}
			return n, l.Errorf("%w", err)
		}
		if n < len(dst) {
			dst[n] = value
		}
		n++
	}
	return n, nil
}

// HasInts reports whether the line is exactly n whole numbers.
func (l Line) HasInts(n int) bool {
	found, err := l.Ints(nil)
	return err == nil && found == n
}

// Int reads one whole number. Its error names the slip, if it is a common one.
func Int(field string) (int, error) {
	value, err := strconv.Atoi(field)
	switch {
	case err == nil:
		return value, nil
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("the number %s is too large", Quote(field))
	case strings.ContainsAny(field, "Oo") && strings.Trim(field, "0123456789Oo") == "":
		return 0, fmt.Errorf("%s is not a number: it has the letter O for the digit 0", Quote(field))
	case strings.ContainsAny(field, ",;") && strings.Trim(field, "0123456789-,;") == "":
		return 0, fmt.Errorf("%s is not a number: write plain digits, with spaces between numbers", Quote(field))
	case strings.ContainsAny(field, "−–"):
		return 0, fmt.Errorf("%s is not a number: it has a dash for the minus sign -", Quote(field))
	default:
		return 0, fmt.Errorf("%s is not a whole number", Quote(field))
	}
}

// Quote quotes input for a message, cut short if it is long.
func Quote(text string) string {
	const most = 40
	head := fmt.Sprintf("%.*s", most, text[:min(len(text), most*utf8.UTFMax)])
	if len(head) < len(text) {
		head += "..."
	}
	return strconv.Quote(head)
}

// Plural returns "1 row" or "3 rows".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
