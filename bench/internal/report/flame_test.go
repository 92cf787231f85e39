package report_test

import (
	"slices"
	"strings"

	"github.com/chromedp/chromedp"
)

// tryFlames uses the flame graphs of withProfiles, whose baseline takes 300 ns,
// 30% of it in the allocator, and whose rival takes 100 ns.
func (b *browser) tryFlames(pages []string) {
	open := func(suffix string) {
		b.do(chromedp.Navigate(pages[slices.IndexFunc(pages, func(address string) bool { return strings.HasSuffix(address, suffix) })]))
	}
	totals := func() string {
		return evaluate[string](b, `[...document.querySelectorAll("output")].map(o => o.textContent).join(" | ")`)
	}
	search := func(text string) {
		b.do(chromedp.KeyEvent("\x1b"), chromedp.SendKeys("#search", text))
	}

	open(".diff.html")
	if got := totals(); got != "100 ns | 300 ns" {
		b.Errorf("the differential's totals are %q", got)
	}
	const widths = `[...document.querySelectorAll(".boxes button:first-child")].map(box => box.getBoundingClientRect().width)`
	if w := evaluate[[]float64](b, widths); w[1]/w[0] < 2.95 || w[1]/w[0] > 3.05 {
		b.Errorf("the differential's graphs are %v pixels wide, and so not to one scale", w)
	}
	for text, want := range map[string]string{
		"MALLOC":      "100 ns; nothing matches | 300 ns; 90.0 ns (30.0%) matches",
		"slow|malloc": "100 ns; nothing matches | 300 ns; 300 ns (100.0%) matches", // the callee is not counted twice
		" malloc ":    "100 ns; nothing matches | 300 ns; 90.0 ns (30.0%) matches", //nolint:gocritic // the spaces are the case
		"(*":          "100 ns; nothing matches | 300 ns; nothing matches",
	} {
		if search(text); totals() != want {
			b.Errorf("a search for %q gives %q, want %q", text, totals(), want)
		}
	}

	const allocator = `[...document.querySelectorAll(".boxes button")].find(box => box.textContent === "runtime.mallocgc")`
	visits := evaluate[int64](b, `history.length`)
	evaluate[bool](b, allocator+`.click(), true`)
	if share := evaluate[float64](b, allocator+`.offsetWidth / document.querySelector(".boxes").offsetWidth`); share < 0.99 {
		b.Errorf("a box that was clicked has %.0f%% of the width", 100*share)
	}
	if note := evaluate[string](b, `document.querySelector("header p").textContent`); strings.Contains(note, "to one scale") {
		b.Errorf("after a zoom the page says %q", note)
	}
	if evaluate[int64](b, `history.length`) != visits {
		b.Error("zooming stands between the reader and the way back")
	}
	if back := evaluate[string](b, `document.links[0].hash`); !strings.HasSuffix(back, ".profiles") {
		b.Errorf("the way back leads to %q, not to the comparison's profiles", back)
	}
}
