package scan

import (
	"bytes"
	"io"
	"slices"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decode converts text with a byte-order mark to UTF-8, and passes the rest through.
func decode(r io.Reader) io.Reader {
	return transform.NewReader(r, encoding.BOMOverride(transform.Nop))
}

// tidy returns a line as it looks on screen: trimmed, without invisible
// characters, and with a plain space for every kind of space but the tab.
func tidy(raw []byte) string {
	if slices.ContainsFunc(raw, isUnusual) {
		raw = plain(raw)
	}
	return string(bytes.Trim(raw, " \t"))
}

func isUnusual(b byte) bool { return b > '~' || b < ' ' && b != '\t' }

func plain(raw []byte) []byte {
	const latin1NoBreakSpace = 0xa0
	out := make([]byte, 0, len(raw))
	for len(raw) > 0 {
		r, size := utf8.DecodeRune(raw)
		switch {
		case isInvisible(r):
		case r != '\t' && unicode.IsSpace(r), raw[0] == latin1NoBreakSpace:
			out = append(out, ' ')
		default:
			out = append(out, raw[:size]...)
		}
		raw = raw[size:]
	}
	return out
}

// isInvisible reports whether r is a mark that web pages and editors leave
// behind: zero-width spaces, direction marks, the byte-order mark of a file
// joined on, or the end-of-file mark of DOS.
func isInvisible(r rune) bool {
	return '\u200b' <= r && r <= '\u200f' || r == '\u2060' || r == '\ufeff' || r == '\x1a'
}
