package syntax

import (
	"regexp"
	"slices"
	"strings"

	"example.com/hotpath/internal/scan"
)

var (
	columnName = regexp.MustCompile(`(?i)(character|item)[ _]?[xy]\b|[\pL\d]+`)
	pointName  = regexp.MustCompile(`(?i)\b(character|item)[ _]?[xy]\b`)

	anyGap, tabGap = regexp.MustCompile(`\s+`), regexp.MustCompile(`\s*\t\s*`)
)

// isHeader reports whether a line names the columns of a table.
func isHeader(text string) bool {
	const longestHeader = 1000
	return len(text) <= longestHeader && pointName.MatchString(text) && !bracketed.MatchString(text) && !naming.MatchString(text)
}

// isRule reports whether a line is the one under a Markdown table's header.
func isRule(text string) bool {
	return strings.Contains(text, "|") && strings.Contains(text, "-") && strings.Trim(text, "|-: \t") == ""
}

// skipHeader passes over a table's header, if one comes next.
func skipHeader(s *scan.Scanner) error {
	line, _ := s.Peek(0)
	if !isHeader(line.Text) {
		return nil
	}
	s.Next()
	if !namesFieldsInOrder(line.Text) {
		return line.Errorf("the table's columns must be %s, in that order, and then result if any", strings.Join(fields, ", "))
	}
	if rule, ok := s.Peek(0); ok && isRule(rule.Text) {
		s.Next()
	}
	if _, ok := s.Peek(0); !ok {
		return line.Errorf("the table has a header but no row")
	}
	return nil
}

// namesFieldsInOrder guards what is read by position.
func namesFieldsInOrder(text string) bool {
	columns := columnName.FindAllString(text, -1)
	// Words before the first column are a title.
	columns = columns[max(0, slices.IndexFunc(columns, func(c string) bool { return isSpellingOf(c, fields[0]) })):]
	return slices.EqualFunc(columns[:min(len(columns), len(fields))], fields, isSpellingOf)
}

func isSpellingOf(column, field string) bool {
	return strings.EqualFold(strings.NewReplacer(" ", "", "_", "").Replace(strings.TrimSuffix(strings.ToLower(column), "s")), field)
}

// readCells reads what follows the rectangles in a row of the table: the points,
// and perhaps the result, which is passed over.
func (d *Draft) readCells(at scan.Position, text string) error {
	cells := splitCells(text)
	if len(cells) > len(d.Points)+1 {
		return at.Errorf("the row has too many cells: want %s, and then result if any", strings.Join(fields, ", "))
	}
	for i := range d.Points {
		if i >= len(cells) || cells[i] == "" {
			return at.Errorf("the row has no %s: want %s", fields[1+i], strings.Join(fields, ", "))
		}
		n, err := scan.Int(cells[i])
		if err != nil {
			return at.Errorf("want %s, but %w", fields[1+i], err)
		}
		if err := d.setPoint(at, i, n); err != nil {
			return err
		}
	}
	if result := cells[len(d.Points):]; len(result) > 0 && result[0] != "" {
		if _, err := scan.Int(result[0]); err != nil {
			return at.Errorf("want the result or nothing after itemY, but %w", err)
		}
	}
	return nil
}

// splitCells splits what follows the rectangles, and stops once there are too
// many cells. It keeps empty ones, lest the result slide into a gap.
func splitCells(text string) []string {
	const tooMany = 6
	var cells []string
	if inner, ok := strings.CutPrefix(strings.TrimLeft(text, " \t"), "|"); ok {
		cells = strings.SplitN(strings.TrimSuffix(inner, "|"), "|", tooMany)
	} else {
		// Where tabs part the cells, a space is within one: "1 000" is not two numbers.
		row := strings.TrimSpace(text)
		if cells = tabGap.Split(row, tooMany); len(cells) < 4 {
			cells = anyGap.Split(row, tooMany)
		}
		// Tabs may be doubled to line cells up, but five tabs for four
		// numbers are just what a full row with one empty cell has.
		if len(cells) == 4 && strings.Count(text, "\t") == 5 {
			cells = strings.Split(text, "\t")[1:]
		}
	}
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}
