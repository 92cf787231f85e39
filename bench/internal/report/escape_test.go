package report_test

import (
	"encoding/xml"
	"errors"
	"html"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// Names that mean something in HTML, SVG, Markdown or a path.
const (
	oddComparison = `<script>alert("c")</script>`
	oddSlow       = `a|b "q" 'r' &lt;`
	oddFast       = "</svg>*x*_`y`[z](w)\\"
	oddRun        = `run #1 & 50%`
)

func oddSuite(t *testing.T, dir string) (*record.Run, record.Folders) {
	run, at := suite(oddComparison, oddSlow, oddFast), record.At(dir, oddRun)
	withProfiles(t, run, at, 30)
	return run, at
}

var (
	tag             = regexp.MustCompile(`(?s)<style>.*?</style>|<[^>]*>`)
	markdownEscaped = regexp.MustCompile(`\\(.)`)
	ansiSequence    = regexp.MustCompile("\x1b\\[[0-9;]*m")
)

func htmlText(page string) string {
	return strings.Join(strings.Fields(html.UnescapeString(tag.ReplaceAllString(page, " "))), " ")
}

func markdownText(text string) string { return htmlText(markdownEscaped.ReplaceAllString(text, "$1")) }

func TestNamesAndSourceStayTextInHTML(t *testing.T) {
	run, at := oddSuite(t, t.TempDir())
	pages := 0
	for name, page := range write(t, run, at) {
		if path.Ext(name) != ".html" {
			continue
		}
		pages++
		if strings.Contains(page, "<script") || strings.Count(page, "</svg>") != strings.Count(page, "<svg") {
			t.Errorf("%s holds a name as markup", name)
		}
		contains(t, name, htmlText(page), oddComparison, oddSlow, oddFast)
		if strings.Contains(page, "total +") || strings.Contains(page, "total &#43;") {
			contains(t, name, htmlText(page), `// "<script>alert(1)</script>" | 'q'`)
		}
	}
	if pages != 3 {
		t.Errorf("got %d pages, want the report and one for each variant", pages)
	}
}

func TestNamesStayTextInSVG(t *testing.T) {
	run, at := oddSuite(t, t.TempDir())
	run.Comparisons[2].Name += "\x01\uFFFF" // no XML may hold these
	var all strings.Builder
	for name, file := range write(t, run, at) {
		if path.Ext(name) != ".svg" {
			continue
		}
		for decoder := xml.NewDecoder(strings.NewReader(file)); ; {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				break
			}
			check(t, err)
			switch token := token.(type) {
			case xml.StartElement:
				if !slices.Contains([]string{"svg", "title", "style", "rect", "path", "text"}, token.Name.Local) {
					t.Errorf("%s holds an element %s", name, token.Name.Local)
				}
			case xml.CharData:
				all.Write(token)
			}
		}
	}
	contains(t, "the charts", all.String(), oddComparison, oddSlow, oddFast)
}

func TestNamesStayTextInMarkdown(t *testing.T) {
	run, at := oddSuite(t, t.TempDir())
	text := write(t, run, at)["report.md"]
	contains(t, "report.md", markdownText(text), oddComparison, oddSlow, oddRun)
	contains(t, "report.md", text, "&lt;/svg&gt;\\*x\\*\\_\\`y\\`\\[z\\](w)\\\\")
	for _, element := range tag.FindAllString(text, -1) {
		if !slices.Contains([]string{"details", "summary", "b", "br", "sub", "code"}, strings.Trim(element, "</>")) {
			t.Errorf("report.md holds an element %s", element)
		}
	}
	columns := 0
	for line := range strings.Lines(markdownEscaped.ReplaceAllString(text, "")) {
		switch n := strings.Count(line, "|"); {
		case !strings.HasPrefix(line, "|"):
			columns = 0
		case columns == 0:
			columns = n
		case n != columns:
			t.Errorf("a row has %d bars and its heading %d: %s", n, columns, line)
		}
	}
}

func TestTheTerminalKeepsToItsWidthAndItsOwnColours(t *testing.T) {
	long := strings.Repeat("Unbroken", 30)
	wide := revisions(5)
	wide.Comparisons[3].Tables[0].Workload = long
	for _, run := range []*record.Run{
		suite("Sum", "slow", "fast"), oddities(), wide,
		suite(long, long+"A", long+"B"),
		suite(strings.Repeat("구슬 탈출", 20), strings.Repeat("迷路", 40), "red\x1b[31m\nline\ttab"),
	} {
		summary := stats.Analyze(run)
		plain, coloured := printed(t, summary, false), printed(t, summary, true)
		if strings.ContainsAny(plain, "\x1b\t") || plain == coloured || ansiSequence.ReplaceAllString(coloured, "") != plain {
			t.Errorf("colour must add escape sequences, and nothing else:\n%s\n%s", plain, coloured)
		}
		for line := range strings.Lines(plain) {
			if width := uniseg.StringWidth(line); width > 100 {
				t.Errorf("a line has %d columns: %s", width, line)
			}
		}
	}
}
