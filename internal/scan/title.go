package scan

import "regexp"

// maxTitle is the longest title, in bytes.
const maxTitle = 400

var (
	// A title has a word: two letters that no digit leads (1OO is a slip), or
	// one of a script whose words are shorter. Bytes of an older encoding, which
	// decode as U+FFFD, count as letters.
	word = regexp.MustCompile(`(^|[^\d\pL])[\pL\x{FFFD}]{2}|[\p{Hangul}\p{Han}]`)

	// Or it is bare names, such as "N M K", or a case's number, such as "#1".
	label = regexp.MustCompile(`^[A-Za-z]([\s,]+[A-Za-z])+$|^#\s*\d+[.:]?$`)

	// Data, however damaged, holds three numbers in a row or opens with one. A
	// title may open with one too, if prose follows: "13460 Marble escape".
	threeNumbers  = regexp.MustCompile(`\b\d+([\s,;|]+-?\d+){2}`)
	openingNumber = regexp.MustCompile(`^[-+]?\d+[\s,;]`)
	numberedProse = regexp.MustCompile(`^\d+[\s:-]+(\p{Hangul}|\pL{2,}\s+\pL)`)

	// loneHash matches a # that cannot be one of a row of walls.
	loneHash = regexp.MustCompile(`(^|\s)#\s`)

	// answerTitle matches a title that stands above an answer, not a case.
	answerTitle = regexp.MustCompile(`(?i)^[^\pL\d]*((예제|sample|example)\s*\d*\s*)?((output|answer|expected|result)\b|출력|정답|기댓값|결과|답)`)
)

// isTitle reports whether a line can be passed over without losing data.
func isTitle(text string) bool {
	if len(text) > maxTitle || !word.MatchString(text) && !label.MatchString(text) {
		return false
	}
	return !threeNumbers.MatchString(text) && (!openingNumber.MatchString(text) || numberedProse.MatchString(text))
}
