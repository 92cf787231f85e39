package chart

import (
	"fmt"
	"html"
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"example.com/hotpath/bench/internal/report/view"
)

// An ink is a colour known only by its CSS classes, so that it follows the
// reader's theme.
type ink string

const (
	strong ink = "ink"
	muted  ink = "muted"
	rule   ink = "rule"
)

func (ink) RGBA() (r, g, b, a uint32) { return color.Black.RGBA() }

func (i ink) washed() ink { return i + " wash" }

// A canvas is an SVG back end for gonum/plot. The stock one writes a fixed
// colour and font into every element, which rules out a dark theme and triples
// the size. The y axis of SVG points down, so every y is negated.
type canvas struct {
	body  strings.Builder
	pen   pen
	saved []pen
}

type pen struct {
	ink       ink
	width     vg.Length
	dashes    []vg.Length
	transform string
}

func (c *canvas) SetLineWidth(w vg.Length)                    { c.pen.width = w }
func (c *canvas) SetLineDash(dashes []vg.Length, _ vg.Length) { c.pen.dashes = dashes }
func (c *canvas) Push()                                       { c.saved = append(c.saved, c.pen) }
func (c *canvas) Pop()                                        { c.pen, c.saved = c.saved[len(c.saved)-1], c.saved[:len(c.saved)-1] }
func (c *canvas) Rotate(rad float64)                          { c.pen.transform += fmt.Sprintf("rotate(%g)", -rad*180/math.Pi) }
func (c *canvas) Scale(x, y float64)                          { c.pen.transform += fmt.Sprintf("scale(%g %g)", x, y) }
func (c *canvas) Translate(to vg.Point)                       { c.pen.transform += "translate(" + point(to) + ")" }

func (c *canvas) DrawImage(vg.Rectangle, image.Image) { panic("chart: no chart holds an image") }

func (c *canvas) SetColor(colour color.Color) {
	c.pen.ink = strong
	if own, ok := colour.(ink); ok {
		c.pen.ink = own
	}
}

func (c *canvas) Stroke(p vg.Path) {
	if c.pen.width <= 0 {
		return
	}
	fmt.Fprintf(&c.body, `<path%s stroke-width="%s"`, c.attributes(), length(c.pen.width))
	if len(c.pen.dashes) > 0 {
		fmt.Fprintf(&c.body, ` stroke-dasharray="%s"`, strings.Trim(fmt.Sprint(c.pen.dashes), "[]"))
	}
	fmt.Fprintf(&c.body, ` d="%s"/>`, outline(p))
}

func (c *canvas) Fill(p vg.Path) {
	fmt.Fprintf(&c.body, `<path%s d="%s"/>`, c.attributes(), outline(p))
}

// FillString holds text to the width it was laid out with, as the reader may have
// only a wider font.
func (c *canvas) FillString(face font.Face, at vg.Point, text string) {
	fmt.Fprintf(&c.body, `<text%s x="%s" y="%s" font-size="%s" textLength="%s" lengthAdjust="spacingAndGlyphs">%s</text>`+"\n",
		c.attributes(), length(at.X), length(-at.Y), length(face.Font.Size), length(textWidth(text)), escape(text))
}

func (c *canvas) attributes() string {
	if c.pen.transform == "" {
		return ` class="` + string(c.pen.ink) + `"`
	}
	return ` class="` + string(c.pen.ink) + `" transform="` + c.pen.transform + `"`
}

func outline(p vg.Path) string {
	var d strings.Builder
	for _, step := range p {
		switch step.Type {
		case vg.MoveComp:
			d.WriteString("M" + point(step.Pos))
		case vg.LineComp:
			d.WriteString(" " + point(step.Pos))
		case vg.CloseComp:
			d.WriteString("z")
		default:
			panic("chart: no chart holds a curve")
		}
	}
	return d.String()
}

func point(p vg.Point) string { return length(p.X) + " " + length(-p.Y) }

func length(l vg.Length) string {
	return strconv.FormatFloat(math.Round(float64(l)*10)/10+0, 'f', -1, 64)
}

func escape(text string) string { return html.EscapeString(view.Printable(text)) }
