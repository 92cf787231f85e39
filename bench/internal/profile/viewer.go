package profile

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
)

// A viewer is the code of pprof's flame graph, which its pages repeat inline.
type viewer struct{ script, style string }

const viewerCredit = "/* The flame graph viewer of github.com/google/pprof. Copyright Google Inc., Apache License 2.0. Adapted to open from disk. */\n"

var (
	scriptElement = regexp.MustCompile(`(?s)<script[^>]*>(.*?)</script>`)
	styleElement  = regexp.MustCompile(`(?s)<style[^>]*>(.*?)</style>`)
	viewerCall    = regexp.MustCompile(`(?m)^\s*stackViewer\(\{.*$`)
)

var pprofViewer = sync.OnceValues(extractViewer)

// extractViewer takes the viewer from a page made by pprof's own handler.
func extractViewer() (viewer, error) {
	example := []stack{{frames: []frame{{function: "main.main"}}, samples: 1, cost: Cost{NS: 1}}}
	handlers, err := webInterface(cpuLayout.encode(example, "example"), "")
	if err != nil {
		return viewer{}, fmt.Errorf("starting pprof: %w", err)
	}
	response := httptest.NewRecorder()
	handlers["/flamegraph"].ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/flamegraph", nil))
	page := response.Body.String()
	script := contents(scriptElement, page)
	if !viewerCall.MatchString(script) {
		return viewer{}, errors.New("pprof's flame graph page has an unknown form")
	}
	script = strings.ReplaceAll(script, "\U0001F806", "→") // few fonts have pprof's arrow
	return viewer{viewerCall.ReplaceAllString(script, ""), contents(styleElement, page)}, nil
}

func contents(element *regexp.Regexp, page string) string {
	var text strings.Builder
	text.WriteString(viewerCredit)
	for _, match := range element.FindAllStringSubmatch(page, -1) {
		text.WriteString(match[1])
	}
	return text.String()
}
