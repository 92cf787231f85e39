package scan

import (
	"errors"
	"fmt"
	"io"
	"strings"
)

// A Format says how the cases of one problem are written.
type Format[Case any] struct {
	// Append reads at least one case from a scanner that has a line left, and
	// appends to cases.
	Append func(cases []Case, s *Scanner) ([]Case, error)

	// IsData, if set, claims lines that might otherwise pass for titles.
	IsData func(text string) bool

	// HashIsData is set if a case can hold the character #. It then opens a
	// comment only where it stands alone, before words.
	HashIsData bool

	// FollowsSize is set if a case can open with a lone number. It reports
	// whether the line after such a number shows it to be the case's own, and
	// not a count of cases or an answer.
	FollowsSize func(text string) bool
}

// Cases reads a whole file: one case or more, with or without a count before
// the first and titles above each, and comments anywhere. The name is for messages.
func Cases[Case any](name string, r io.Reader, format Format[Case]) ([]Case, error) {
	f := file[Case]{Scanner: newScanner(name, r, format.uncomment), Format: format}
	err := f.readAll()
	if failure := f.failure(); failure != nil {
		err = failure // the reason that the file seemed cut short
	}
	if err != nil {
		return nil, err
	}
	return f.cases, nil
}

type file[Case any] struct {
	*Scanner
	Format[Case]
	cases     []Case
	count     int // as the file states it, or 0
	countLine Position
	skipped   string // how the line above the next case was taken, if it might be part of it
}

func (f *file[Case]) readAll() error {
	for {
		line, ok := f.Peek(0)
		if !ok {
			return f.finish()
		}
		var err error
		switch {
		case strings.HasPrefix(line.Text, "```"):
			err = line.Errorf("%s is a Markdown fence: remove it", Quote(line.Text))
		case f.isTitle(line.Text):
			err = f.readTitle()
		case f.isStrayNumber(line):
			err = f.readCount()
		default:
			err = f.readCase()
		}
		if err != nil {
			return err
		}
	}
}

func (f Format[Case]) isTitle(text string) bool {
	return isTitle(text) && (f.IsData == nil || !f.IsData(text))
}

// uncomment returns a line without its comment, which runs from # or // to the end.
func (f Format[Case]) uncomment(text string) string {
	text, _, _ = strings.Cut(text, "//")
	if !f.HashIsData {
		text, _, _ = strings.Cut(text, "#")
	} else if at := loneHash.FindStringIndex(text); at != nil && f.isTitle(text[at[0]:]) {
		text = text[:at[0]]
	}
	return strings.TrimRight(text, " \t")
}

// isStrayNumber reports whether the next line is a lone number that opens no case.
func (f *file[Case]) isStrayNumber(line Line) bool {
	if !line.HasInts(1) {
		return false
	}
	if f.FollowsSize == nil {
		return true
	}
	next, ok := f.Peek(1)
	return !ok || f.isTitle(next.Text) || !f.FollowsSize(next.Text)
}

func (f *file[Case]) readTitle() error {
	line, _ := f.Next()
	if len(f.cases) > 0 && answerTitle.MatchString(line.Text) {
		return PastedAnswer(line)
	}
	if _, ok := f.Peek(0); !ok {
		return line.Errorf("%s is not a case, and no case follows it", Quote(line.Text))
	}
	f.skipped = fmt.Sprintf("line %d was taken for a title", line.Line)
	return nil
}

func (f *file[Case]) readCount() error {
	line, _ := f.Next()
	if len(f.cases) > 0 {
		return PastedAnswer(line)
	}
	if f.count > 0 {
		return line.Errorf("want a case, found the lone number %s (line %d was taken for the count of cases)", line.Text, f.countLine.Line)
	}
	count, err := Int(line.Text)
	if err != nil || count < 1 {
		return line.Errorf("the count of cases is %s, but must be at least 1", line.Text)
	}
	f.count, f.countLine = count, line.Position
	f.skipped = fmt.Sprintf("line %d was taken for the count of cases", line.Line)
	return nil
}

func (f *file[Case]) readCase() error {
	cases, err := f.Append(f.cases, f.Scanner)
	if err != nil && f.skipped != "" && errors.As(err, new(openingError)) {
		return fmt.Errorf("%w (%s)", err, f.skipped)
	}
	f.cases, f.skipped = cases, ""
	return err
}

func (f *file[Case]) finish() error {
	switch {
	case f.count > 0 && f.count != len(f.cases):
		return f.countLine.Errorf("the count says %s, but the file holds %d", Plural(f.count, "case"), len(f.cases))
	case len(f.cases) == 0:
		return f.Errorf("the input is empty")
	}
	return nil
}

// PastedAnswer returns the error for stray text after a complete case.
func PastedAnswer(line Line) error {
	return line.Errorf("%s follows a complete case: if it is the expected answer, remove it", Quote(line.Text))
}

type openingError struct{ error }

// BadOpening marks an error as saying that a case does not open as it should.
// The fault may then lie in the line above, so Cases adds how that was taken.
func BadOpening(err error) error { return openingError{err} }
