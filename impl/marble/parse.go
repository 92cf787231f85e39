package marble

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"example.com/hotpath/internal/scan"
)

// Parse reads one valid case or more, each as "N M" and N rows of M cells, for
// the default judge. A count may come first, and a title above any case. Errors
// have the form "name:line: cause".
func Parse(name string, r io.Reader) ([]Problem, error) {
	return scan.Cases(name, r, scan.Format[Problem]{Append: appendCase, IsData: isRowOrPath, HashIsData: true})
}

// isRow reports whether a line is meant as a row of a board, right or not.
func isRow(text string) bool {
	walled := len(text) > 1 && text[0] == Wall && text[len(text)-1] == Wall && !strings.ContainsAny(text, " \t")
	return walled || strings.ContainsAny(text, "#.") && strings.Trim(text, "#.ORBorb0 \t") == ""
}

// isPath reports whether a line is a sequence of tilts, as judge 15644 prints.
func isPath(text string) bool { return strings.Trim(text, "LRUD") == "" }

func isRowOrPath(text string) bool { return isRow(text) || isPath(text) }

func appendCase(cases []Problem, s *scan.Scanner) ([]Problem, error) {
	head, _ := s.Next()
	rows, cols, err := parseSizes(head)
	if err != nil {
		return nil, scan.BadOpening(err)
	}
	p := Problem{Rows: rows, Cols: cols, Cells: make([]byte, 0, rows*cols)}
	lines := make([]scan.Position, rows)
	for row := range rows {
		line, ok := s.Next()
		switch {
		case !ok:
			return nil, s.Errorf("the file ends after %d of the board's %d rows", row, rows)
		case !isRow(line.Text) && (line.HasInts(1) || line.HasInts(2)):
			return nil, line.Errorf("want row %d of the board, found %s: N is %d on line %d", row+1, scan.Quote(line.Text), rows, head.Line)
		}
		if err := p.appendRow(line, row); err != nil {
			return nil, err
		}
		lines[row] = line.Position
	}
	// Too small an N would otherwise show as an open border.
	if extra, ok := s.Peek(0); ok && isRow(extra.Text) {
		return nil, extra.Errorf("one row too many: N is %d on line %d; or is the next case's size line missing?", rows, head.Line)
	}
	if err := p.validateLines(lines); err != nil {
		return nil, err
	}
	if err := p.Validate(); err != nil {
		return nil, head.Errorf("%w", err)
	}
	return append(cases, p), nil
}

func parseSizes(line scan.Line) (rows, cols int, err error) {
	var sizes [2]int
	n, err := line.Ints(sizes[:])
	rows, cols = sizes[0], sizes[1]
	switch {
	case isRow(line.Text):
		err = line.Errorf(`the size line "N M" is missing above this row`)
	case isPath(line.Text):
		err = line.Errorf(`want the size line "N M", found the tilts %s: if they are the expected answer, remove them`, scan.Quote(line.Text))
	case err != nil:
	case n != len(sizes):
		err = line.Errorf(`the size line "N M" needs 2 numbers, but has %d`, n)
	case min(rows, cols) < MinSide || max(rows, cols) > MaxSide:
		err = line.Errorf("the board is %d by %d, but each side must be from %d to %d", rows, cols, MinSide, MaxSide)
	}
	return rows, cols, err
}

func (p *Problem) appendRow(line scan.Line, row int) error {
	// Every cell is one byte, so up to the first fault an offset is a column.
	if col := strings.IndexFunc(line.Text, isNoCell); col >= 0 {
		r, _ := utf8.DecodeRuneInString(line.Text[col:])
		switch r {
		case '0':
			return line.Errorf("row %d, column %d is the digit 0: the hole is the letter O", row+1, col+1)
		case ' ', '\t':
			return line.Errorf("row %d has a space at column %d: write the cells with nothing between them", row+1, col+1)
		default:
			return line.Errorf("row %d, column %d is %q (%U), which is none of # . O R B", row+1, col+1, r, r)
		}
	}
	switch n := len(line.Text); {
	case n != p.Cols && n == p.Rows && row == 0:
		return line.Errorf("row 1 has %d cells, but M is %d: are N (rows) and M (columns) swapped?", n, p.Cols)
	case n < p.Cols:
		return line.Errorf("row %d is short: it has %s, but M is %d", row+1, scan.Plural(n, "cell"), p.Cols)
	case n > p.Cols:
		return line.Errorf("row %d is long: it has %d cells, but M is %d", row+1, n, p.Cols)
	}
	p.Cells = append(p.Cells, strings.ToUpper(line.Text)...)
	return nil
}

func isNoCell(r rune) bool { return !strings.ContainsRune("#.ORBorb", r) }

// validateLines finds the faults that lie in one row, to blame its line.
func (p *Problem) validateLines(lines []scan.Position) error {
	for row, line := range lines {
		if err := p.validateRow(row); err != nil {
			return line.Errorf("%w", err)
		}
	}
	for _, piece := range []byte{Red, Blue, Hole} {
		after := bytes.IndexByte(p.Cells, piece) + 1
		if i := bytes.IndexByte(p.Cells[after:], piece); i >= 0 {
			row, col := (after+i)/p.Cols, (after+i)%p.Cols
			return lines[row].Errorf("row %d, column %d is a second %c: the board must have exactly one", row+1, col+1, piece)
		}
	}
	return nil
}
