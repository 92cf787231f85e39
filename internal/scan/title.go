package scan

import "regexp"

// maxTitle is the longest title, in bytes.
const maxTitle = 400

var (
	// A title has a word: two letters that no digit leads (1OO is a slip), a
	// letter of a script whose words are shorter, or bytes of an older encoding.
	word = regexp.MustCompile(`(^|[^0-9A-Za-z])[A-Za-z]{2}|[\p{Hangul}\p{Han}\p{Cyrillic}\p{Greek}\x{FFFD}]`)

	// So is a line of bare names, such as "N M K", or a number such as "#1".
	label = regexp.MustCompile(`^[A-Za-z]([ \t,]+[A-Za-z])+$|^#[ \t]*\d+[.:]?$`)

	// Data, however damaged, opens with a number or holds three in a row.
	numbers = regexp.MustCompile(`^[-+]?\d+([ \t,;]|$)|\b\d+([ \t,;|]+-?\d+){2}`)

	output = regexp.MustCompile(`(?i)\b(output|answer|expected|result|ans)\b|출력|정답|기댓값|결과|^답`)
	input  = regexp.MustCompile(`(?i)\binput\b|입력|입출력`)
)

// isTitle reports whether a line can be passed over without losing data.
func isTitle(text string) bool {
	return len(text) <= maxTitle && !numbers.MatchString(text) && (word.MatchString(text) || label.MatchString(text))
}

// announcesAnswer reports whether a title stands above an answer, not a case.
func announcesAnswer(title string) bool {
	return output.MatchString(title) && !input.MatchString(title)
}
