// Package chart draws the report's SVG charts with gonum/plot, and owns the
// colour and the marker that stand for a variant everywhere.
package chart

import (
	_ "embed"
	"fmt"
	"html/template"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/hotpath/bench/internal/report/view"
)

//go:embed theme.css
var theme string

const (
	width    vg.Length = 480 // still legible when a phone shrinks it
	margin   vg.Length = 10
	fontSize vg.Length = 12
	textLift vg.Length = 1 // centres lower-case letters rather than the whole line
)

// A Chart is a finished drawing.
type Chart struct {
	Title         string
	width, height vg.Length
	body          string
}

// Inline returns the chart as an element of a page that includes CSS.
func (c *Chart) Inline() template.HTML {
	return template.HTML(c.svg("")) // the canvas has escaped all text
}

// File returns the chart as an SVG file. It brings its own background, because
// the page that shows it may have another theme than the reader's system.
func (c *Chart) File() []byte {
	return []byte(c.svg(fmt.Sprintf("<style>\n%s</style><rect class=\"paper\" y=\"%s\" width=\"%s\" height=\"%s\" rx=\"6\"/>",
		theme, length(-c.height), length(c.width), length(c.height))))
}

func (c *Chart) svg(backdrop string) string {
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" class="chart" role="img" width="%s" height="%s" viewBox="0 -%[2]s %[1]s %[2]s">`+
		"<title>%s</title>%s\n%s</svg>\n", length(c.width), length(c.height), escape(c.Title), backdrop, c.body)
}

// newPlot returns a plot in the report's look.
func newPlot() *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Width, axis.Padding, axis.Tick.Width, axis.Tick.Length = 0, 6, 0, 0
		axis.Tick.Label.Font, axis.Tick.Label.Color = sans, muted
	}
	return p
}

// A frame is what surrounds a plot.
type frame struct {
	size         vg.Point
	right        vg.Length // kept free for the plotter's own labels
	above, below string    // centred on the whole width; above is optional
}

func (f frame) render(p *plot.Plot, title string) *Chart {
	const captionHeight = 2 * fontSize
	var svg canvas
	c := draw.Crop(draw.NewCanvas(&svg, f.size.X, f.size.Y), margin, -margin, margin, -margin)
	caption := func(colour ink, y vg.Length, text string) {
		c.FillText(label(colour), vg.Point{X: (f.size.X - textWidth(text)) / 2, Y: y}, text)
	}
	caption(muted, c.Min.Y+fontSize/2, f.below)
	if f.above != "" {
		caption(strong, c.Max.Y-fontSize/2, f.above)
		c.Max.Y -= captionHeight
	}
	p.Draw(draw.Crop(c, 0, -f.right, captionHeight, 0))
	return &Chart{Title: title, width: f.size.X, height: f.size.Y, body: svg.body.String()}
}

var sans = font.Font{Typeface: "Liberation", Variant: "Sans", Size: fontSize}

// label returns the style of text that starts at a point and is level with it.
func label(colour ink) text.Style {
	return text.Style{Color: colour, Font: sans, YAlign: draw.YCenter, Handler: plot.DefaultTextHandler}
}

// textWidth allows a full em for any letter that may come from another font.
func textWidth(s string) vg.Length {
	const firstUnmeasured = 0x2100
	var total vg.Length
	for _, r := range s {
		if r >= firstUnmeasured {
			total += fontSize
		} else {
			total += label(strong).Width(string(r))
		}
	}
	return total
}

// fit shortens a name in the middle, as names tend to differ at their ends.
func fit(name string, room vg.Length) string {
	runes := []rune(view.Printable(name))
	name = string(runes)
	for keep := min(len(runes), int(room)); textWidth(name) > room; keep-- {
		name = string(runes[:keep/2]) + "…" + string(runes[len(runes)-keep/2:])
	}
	return name
}

func line(colour ink, width vg.Length, dashes ...vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: colour, Width: width, Dashes: dashes}
}

func fillBox(c draw.Canvas, colour ink, x0, y0, x1, y1 vg.Length) {
	c.FillPolygon(colour, []vg.Point{{X: x0, Y: y0}, {X: x1, Y: y0}, {X: x1, Y: y1}, {X: x0, Y: y1}})
}
