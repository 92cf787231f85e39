package benchtext

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

var (
	colour = regexp.MustCompile("\x1b\\[[0-9;]*[A-Za-z]")
	// margin is what logs, mail, Markdown and comments put before a line, and which
	// says nothing of the result: a time, indentation, or marks of quotation.
	margin = regexp.MustCompile(`^(?:[\s\p{Zs}>]|//|\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?\]?)+`)
)

// cleanLines returns the lines as `go test` printed them. They keep their numbers.
func cleanLines(text string) []string {
	const longest = 32 << 10 // benchfmt gives up at twice this
	lines := strings.Split(text, "\n")
	unfinished := "" // -json sends a benchmark's name before it has the result
	for i, line := range lines {
		if !strings.HasPrefix(line, "Benchmark") {
			line = withoutMargin(line)
		}
		var event struct{ Action, Output string }
		if strings.HasPrefix(line, `{"`) && json.Unmarshal([]byte(line), &event) == nil && event.Action != "" {
			line, unfinished = unfinished+event.Output, ""
			if !strings.HasSuffix(line, "\n") && len(line) < longest {
				line, unfinished = "", line
			}
			line = strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\n", " ")
		}
		if strings.Contains(line, "\x1b") {
			line = colour.ReplaceAllString(line, "")
		}
		lines[i] = strings.TrimSuffix(line[:min(len(line), longest)], "\r")
	}
	return lines
}

func withoutMargin(line string) string { return line[len(margin.FindString(line)):] }

var (
	startOfResult = regexp.MustCompile(`^Benchmark\S*\s+`)
	wholeResult   = regexp.MustCompile(`^Benchmark\S*\s+\d+\s+[\d.]+\s+ns/op`)
	endOfResult   = regexp.MustCompile(`\d+(\t *| {2,})[\d.]+ ns/op(\s.*)?$`)
	failure       = regexp.MustCompile(`--- FAIL: (Benchmark\S*)|^(panic): `)
)

// joinResults mends the results that a benchmark split by printing, and returns
// the failures that the text records.
func joinResults(lines []string) (failures []string) {
	open := -1 // the line of a name that awaits its result
	for i, line := range lines {
		if wholeResult.MatchString(line) {
			open = -1
			continue
		}
		if m := failure.FindStringSubmatch(line); m != nil {
			failures = append(failures, fmt.Sprintf("line %d records a failure (%s)", i+1, m[1]+m[2]))
			lines[i], open = "", -1
			continue
		}
		if startOfResult.MatchString(line) {
			open = i
		}
		if open < 0 || i > open && prefixedResult.MatchString(line) {
			continue
		}
		if end := endOfResult.FindString(line); end != "" {
			name := startOfResult.FindString(lines[open])
			lines[open], lines[i], open = "", name+end, -1
		}
	}
	return failures
}
