// Package chart draws the report's SVG charts, and owns the colour and the
// marker that stand for a variant everywhere. A chart names its colours by CSS
// class, so that it follows the reader's theme.
package chart

import (
	_ "embed"
	"fmt"
	"html"
	"html/template"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/hotpath/bench/internal/report/view"
)

//go:embed theme.css
var theme string

// Lengths are in pixels, from the top left corner.
const (
	width    = 480.0 // still legible when a phone shrinks it
	margin   = 10.0
	fontSize = 12.0
	lineStep = 2 * fontSize // from a caption or a tick's label to the next
)

// The inks, as classes of theme.css.
const (
	strong = "ink"
	muted  = "muted"
	rule   = "rule"
	washed = " wash" // makes any of them faint
)

// A Chart is a drawing.
type Chart struct {
	Title         string
	width, height float64
	body          strings.Builder
}

// Of returns the charts of a panel's subject. There may be none.
func Of(p view.Panel) []*Chart {
	var all []*Chart
	switch subject := p.Subject.(type) {
	case *view.Table:
		all = append(all, speedups(subject))
	case view.Group:
		all = append(all, listed(subject))
	case *view.Sweep:
		all = append(all, times(subject), ratios(subject))
	case view.History:
		all = append(all, history(subject))
	case view.Scale:
		all = append(all, gains(subject))
	}
	return slices.DeleteFunc(all, func(c *Chart) bool { return c == nil })
}

// Inline returns the chart as an element of a page that includes CSS.
func (c *Chart) Inline() template.HTML {
	return template.HTML(c.svg("")) // all text was escaped as it was drawn
}

// File returns the chart as an SVG file. It brings its own background, because
// the page that shows it may have another theme than the reader's system.
func (c *Chart) File() []byte {
	return []byte(c.svg("<style>\n" + theme + `</style><rect class="paper" width="100%" height="100%" rx="6"/>`))
}

func (c *Chart) svg(backdrop string) string {
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" class="chart" role="img" width="%s" height="%s" viewBox="0 0 %[1]s %[2]s">`+
		"<title>%s</title>%s\n%s</svg>\n", length(c.width), length(c.height), escape(c.Title), backdrop, &c.body)
}

type point struct{ x, y float64 }

func (c *Chart) stroke(ink string, thickness float64, through ...point) {
	fmt.Fprintf(&c.body, `<path class="%s" stroke-width="%g" d="M%s"/>`, ink, thickness, path(through))
}

func (c *Chart) fill(ink string, corners ...point) {
	fmt.Fprintf(&c.body, `<path class="%s" d="M%sz"/>`, ink, path(corners))
}

func (c *Chart) box(ink string, from, to point) {
	c.fill(ink, from, point{to.x, from.y}, to, point{from.x, to.y})
}

// text starts at a point and is level with it. It is held to textWidth, on
// which the layout rests, whatever font the reader has.
func (c *Chart) text(ink string, at point, s string) {
	const drop = fontSize / 3 // from the middle of a lower-case letter to its foot
	fmt.Fprintf(&c.body, `<text class="%s" x="%s" y="%s" textLength="%s" lengthAdjust="spacingAndGlyphs">%s</text>`+"\n",
		ink, length(at.x), length(at.y+drop), length(textWidth(s)), escape(s))
}

func (c *Chart) centred(ink string, at point, s string) {
	c.text(ink, point{at.x - textWidth(s)/2, at.y}, s)
}

func path(points []point) string {
	var all []string
	for _, p := range points {
		all = append(all, length(p.x), length(p.y))
	}
	return strings.Join(all, " ")
}

func length(l float64) string { return strconv.FormatFloat(math.Round(l*10)/10+0, 'f', -1, 64) }

func escape(text string) string { return html.EscapeString(view.Printable(text)) }

// textWidth estimates a width in Arial, closely enough that no stretch shows.
func textWidth(s string) float64 {
	const firstWide = 0x2100 // symbols and East Asian scripts
	ems := 0.0
	for _, r := range s {
		switch {
		case strings.ContainsRune("fijlt I.,:;/!|'", r):
			ems += 0.26
		case strings.ContainsRune("r-()", r):
			ems += 0.33
		case strings.ContainsRune("mMW%…", r), r >= firstWide:
			ems += 0.9
		case r == 'w', r >= 'A' && r <= 'Z':
			ems += 0.7
		default:
			ems += 0.55
		}
	}
	return ems * fontSize
}

// fit shortens a name in the middle, as names tend to differ at their ends.
func fit(name string, room float64) string {
	runes := []rune(view.Printable(name))
	name = string(runes)
	for keep := min(len(runes), int(room)); textWidth(name) > room; keep-- {
		name = string(runes[:keep/2]) + "…" + string(runes[len(runes)-keep/2:])
	}
	return name
}
