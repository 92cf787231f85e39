// Package scan reads cases from text files as people keep them: in any common
// encoding, with stray spacing, titles, comments and a leading count. Its
// errors have the form "file:line: cause".
package scan

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
)

// maxLine is several times what a million rectangles take on one line.
const maxLine = 256 << 20

var errBinary = errors.New("this is not text (it holds a NUL byte): save it as UTF-8, or as UTF-16 with a byte-order mark")

// A Scanner yields the lines of a file that hold more than space and a comment.
// It reads no further than it is asked to look.
type Scanner struct {
	lines     *bufio.Scanner
	uncomment func(text string) string

	read  Position // of the last line read, blank or not
	last  Position // of the last line taken
	ahead []Line   // read but not yet taken
	ended bool

	// The state of split.
	searched int
	afterCR  bool
}

func newScanner(name string, r io.Reader, uncomment func(string) string) *Scanner {
	s := &Scanner{lines: bufio.NewScanner(decode(r)), uncomment: uncomment, read: Position{name, 0}, last: Position{name, 1}}
	s.lines.Buffer(nil, maxLine)
	s.lines.Split(s.split)
	return s
}

// Peek returns the line that comes after skipping n, and leaves it unread. It
// reports false past the end of the file.
func (s *Scanner) Peek(n int) (Line, bool) {
	for len(s.ahead) <= n {
		if s.ended {
			return Line{}, false
		}
		// A failed read still yields the piece of a line before it.
		if s.ended = !s.lines.Scan() || s.lines.Err() != nil; s.ended {
			continue
		}
		s.read.Line++
		if text := s.uncomment(tidy(s.lines.Bytes())); text != "" {
			s.ahead = append(s.ahead, Line{s.read, text})
		}
	}
	return s.ahead[n], true
}

// Next takes the next line. It reports false at the end of the file.
func (s *Scanner) Next() (Line, bool) {
	line, ok := s.Peek(0)
	if ok {
		s.ahead = s.ahead[:copy(s.ahead, s.ahead[1:])]
		s.last = line.Position
	}
	return line, ok
}

// Errorf returns an error at the last line taken.
func (s *Scanner) Errorf(format string, args ...any) error {
	return s.last.Errorf(format, args...)
}

// failure returns what ended the file early, if anything did.
func (s *Scanner) failure() error {
	at := Position{s.read.File, s.read.Line + 1}
	switch err := s.lines.Err(); {
	case err == nil:
		return nil
	case errors.Is(err, bufio.ErrTooLong):
		return at.Errorf("the line is longer than %d MiB", maxLine>>20)
	case errors.As(err, new(*fs.PathError)):
		return err // which names the file
	default:
		return at.Errorf("%w", err)
	}
}

// split ends a line at LF, CRLF or CR. It remembers how far it has searched, or
// a long line arriving through a pipe would take quadratic time.
func (s *Scanner) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	start := 0
	if s.afterCR && len(data) > 0 && data[0] == '\n' {
		start = 1
	}
	from := max(start, s.searched)
	i := bytes.IndexAny(data[from:], "\n\r\x00")
	if i < 0 {
		if atEOF && len(data) > start {
			s.searched = 0
			return len(data), data[start:], nil
		}
		s.searched = len(data)
		return 0, nil, nil
	}
	end := from + i
	if data[end] == 0 {
		return 0, nil, errBinary
	}
	s.searched, s.afterCR = 0, data[end] == '\r'
	return end + 1, data[start:end], nil
}
