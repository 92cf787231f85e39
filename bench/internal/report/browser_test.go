package report_test

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"example.com/hotpath/bench/internal/record"
)

// A browser is a tab of headless Chromium that fails its test on any console
// error, dialog or request beyond the disk.
type browser struct {
	*testing.T
	ctx context.Context

	mu     sync.Mutex
	faults []string
}

func findChromium(t *testing.T) string {
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	const missing = "the browser test needs Chromium on PATH, or named by $CHROMIUM"
	if os.Getenv("CI") == "true" {
		t.Fatal(missing)
	}
	t.Skip(missing)
	return ""
}

func newBrowser(t *testing.T) *browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findChromium(t)), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	b := &browser{T: t}
	ctx, giveUp := context.WithTimeout(t.Context(), 5*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithListener(b.listen))
	b.ctx = ctx
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		giveUp()
		b.mu.Lock()
		defer b.mu.Unlock()
		for _, fault := range b.faults {
			t.Error(fault)
		}
	})
	return b
}

func (b *browser) listen(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	fault := func(what string, detail any) { b.faults = append(b.faults, fmt.Sprintf("%s: %+v", what, detail)) }
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		fault("exception", e.ExceptionDetails)
	case *runtime.EventConsoleAPICalled:
		fault("console", e.Type)
	case *log.EventEntryAdded:
		fault("log", e.Entry)
	case *network.EventLoadingFailed:
		fault("failed load", e.ErrorText)
	case *page.EventJavascriptDialogOpening:
		fault("dialog", e.Message)
	case *network.EventRequestWillBeSent:
		if !strings.HasPrefix(e.Request.URL, "file:") && !strings.HasPrefix(e.Request.URL, "data:") {
			fault("network request", e.Request.URL)
		}
	}
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	check(b.T, chromedp.Do(b.ctx, steps...))
}

func evaluate[T any](b *browser, script string) T {
	b.Helper()
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script))
	check(b.T, err)
	return result
}

func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

func TestInChromium(t *testing.T) {
	b := newBrowser(t)
	b.proveVigilance()

	// The report is written into a draft's folders, which are then moved together.
	written, moved := filepath.Join(t.TempDir(), "here"), filepath.Join(t.TempDir(), "over there")
	draft, final := record.At(written, ".draft"), record.At(written, oddRun)
	draft.Name = oddRun
	run := suite(oddComparison, oddSlow, oddFast)
	withProfiles(t, run, draft, 30)
	write(t, run, draft)
	check(t, os.Rename(draft.Results, final.Results))
	check(t, os.Rename(draft.Profiles, final.Profiles))
	check(t, os.Rename(written, moved))

	pages := b.followLinks(fileURL(filepath.Join(moved, "results", oddRun, "report.html")))
	if want := 1 + 2 + 4; len(pages) != want {
		t.Fatalf("reached %d pages, want %d: the report, two variants and four flame graphs", len(pages), want)
	}
	b.tryFlames(pages)

	long := strings.Repeat("Unbroken", 12)
	for _, s := range append(shapes(), shape{name: "long", run: suite(long, long+"A", strings.Repeat("迷路", 30))}) {
		b.inspect(s, filepath.Join(s.save(t, moved).Results, "report.html"))
	}
}

var screenshots = flag.String("screenshots", "", "save pictures of each shape of report in this `folder`")

// inspect opens one shape of report. The pages that it links to are alike in all.
func (b *browser) inspect(s shape, file string) {
	b.do(chromedp.Navigate(fileURL(file)))
	if *screenshots != "" {
		b.photograph(s.name)
	}
	evaluate[bool](b, `document.querySelectorAll("details").forEach(d => d.open = true), true`)
	b.checkLayout(fileURL(file))
	contains(b.T, s.name, strings.Join(strings.Fields(evaluate[string](b, `document.body.innerText`)), " "), s.want...)
	const lost = `[...document.querySelectorAll("a[href^='#']")].filter(a => !document.getElementById(a.hash.slice(1))).map(a => a.hash)`
	if links := evaluate[[]string](b, lost); len(links) > 0 {
		b.Errorf("%s has links to no element: %q", s.name, links)
	}
}

func (b *browser) photograph(name string) {
	for _, scheme := range []string{"dark", "light"} {
		_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
		})
		check(b.T, err)
		for _, width := range []int64{phone, desktop} {
			b.do(chromedp.EmulateViewport(width, 600))
			picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
			check(b.T, err)
			check(b.T, os.WriteFile(filepath.Join(*screenshots, fmt.Sprintf("%s-%d-%s.png", name, width, scheme)), picture, 0o644))
		}
	}
}

// proveVigilance shows that silence means something, on a page that has faults.
func (b *browser) proveVigilance() {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	file := filepath.Join(b.TempDir(), "faulty.html")
	check(b.T, os.WriteFile(file, []byte(`<script src="`+server.URL+`"></script><script>console.error("x"); undefinedCall()</script>`), 0o644))
	b.do(chromedp.Navigate(fileURL(file)), chromedp.Navigate("about:blank"))

	b.mu.Lock()
	defer b.mu.Unlock()
	contains(b.T, "the list of faults", strings.Join(b.faults, "\n"), "network request", "failed load", "console", "exception")
	b.faults = nil
}

// followLinks opens every page that links lead to, and returns their addresses.
// Other files must exist, and so must the element that a link's fragment names.
func (b *browser) followLinks(start string) []string {
	var pages []string
	ids := map[string][]string{}
	for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
		link, err := url.Parse(queue[0])
		check(b.T, err)
		if _, err := os.Stat(diskPath(link)); err != nil || link.Scheme != "file" {
			b.Fatalf("the link to %s is broken: %v", link, err)
		}
		if _, seen := ids[link.Path]; !seen && strings.HasSuffix(link.Path, ".html") {
			pages = append(pages, fileURL(link.Path))
			b.do(chromedp.Navigate(fileURL(link.Path)))
			b.checkLayout(link.Path)
			ids[link.Path] = evaluate[[]string](b, `[...document.querySelectorAll("[id]")].map(e => e.id)`)
			queue = append(queue, evaluate[[]string](b, `[...document.links].map(a => a.href)`)...)
		}
		if link.Fragment != "" && !slices.Contains(ids[link.Path], link.Fragment) {
			b.Errorf("the link to %s leads to no element", link)
		}
	}
	return pages
}

func diskPath(link *url.URL) string {
	if onDrive := strings.TrimPrefix(link.Path, "/"); filepath.VolumeName(onDrive) != "" {
		return onDrive
	}
	return link.Path
}

// clipped lists the text that leaves its chart or overlaps other text there.
const clipped = `[...document.querySelectorAll("svg.chart")].flatMap(svg => {
	const frame = svg.getBoundingClientRect(), texts = [...svg.querySelectorAll("text")];
	const boxes = texts.map(text => text.getBoundingClientRect());
	const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
	return texts.filter((_, i) => boxes[i].left < frame.left || boxes[i].right > frame.right ||
		boxes[i].top < frame.top || boxes[i].bottom > frame.bottom || boxes.some(box => overlap(box, boxes[i])));
}).map(text => text.textContent)`

// cutOff lists the headings of the tables, other than of code, that do not fit
// their box, or that do so by squeezing a cell into a column of letters.
const cutOff = `[...document.querySelectorAll(".scroll:not(:has(.source))")].filter(box => box.scrollWidth > box.clientWidth ||
	[...box.querySelectorAll("td")].some(cell => cell.offsetWidth < 30 && cell.offsetHeight > 80)).map(box => box.querySelector("tr").textContent)`

// The widths of windows, in pixels.
const phone, tablet, desktop = 360, 800, 1280

func (b *browser) checkLayout(name string) {
	for _, width := range []int64{phone, tablet, desktop} {
		b.do(chromedp.EmulateViewport(width, 800))
		if tables := evaluate[[]string](b, cutOff); width == phone && len(tables) > 0 {
			b.Errorf("%s has tables that a phone cuts off: %q", name, tables)
		}
		if strings.Contains(name, "/results/") && evaluate[int64](b, `document.documentElement.scrollWidth`) > width {
			b.Errorf("%s is wider than a window of %d pixels", name, width)
		}
	}
	// Monospace stands for a reader who lacks the font that the labels were measured in.
	for _, font := range []string{"", "monospace"} {
		inFont := fmt.Sprintf(`document.querySelectorAll("svg.chart").forEach(svg => svg.style.fontFamily = %q);`, font)
		if texts := evaluate[[]string](b, inFont+clipped); len(texts) > 0 {
			b.Errorf("%s has clipped labels in the font %q: %q", name, font, texts)
		}
	}
}
