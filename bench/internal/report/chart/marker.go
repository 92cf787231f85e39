package chart

import (
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// colours is how many theme.css has. There is one marker fewer, so that the
// pairs of colour and marker stay distinct long after both have run out.
const colours = 10

// markers are outlines within the square from -1 to 1.
var markers = [][]vg.Point{
	star(4, 45, 1.1, 0), // square
	star(12, 0, 0.9, 0), // circle
	star(4, 0, 1, 0),    // diamond
	{{X: -1, Y: -0.8}, {X: 1, Y: -0.8}, {Y: 1}},
	{{X: -1, Y: 0.8}, {X: 1, Y: 0.8}, {Y: -1}},
	star(5, 90, 1.05, 0.5),
	{{X: -0.9, Y: -0.9}, {X: 0.9, Y: 0.9}, {X: -0.9, Y: 0.9}, {X: 0.9, Y: -0.9}}, // hourglass
	{{X: -0.8, Y: -1}, {X: -0.8, Y: 1}, {X: 1}},
	star(4, 45, 1.35, 0.45), // cross
}

// star returns a polygon with the given corners, notched between them down to
// the inner radius unless that is zero.
func star(corners int, degrees, outer, inner float64) []vg.Point {
	var points []vg.Point
	for i := range 2 * corners {
		if radius := [...]float64{outer, inner}[i%2]; radius > 0 {
			sin, cos := math.Sincos(math.Pi * (degrees/180 + float64(i)/float64(corners)))
			points = append(points, vg.Point{X: vg.Length(radius * cos), Y: vg.Length(radius * sin)})
		}
	}
	return points
}

func inkOf(style int) ink { return ink(fmt.Sprint("v", style%colours)) }

func drawMarker(c draw.Canvas, style int, at vg.Point, radius vg.Length) {
	var points []vg.Point
	for _, p := range markers[style%len(markers)] {
		points = append(points, at.Add(p.Scale(radius)))
	}
	c.FillPolygon(inkOf(style), points)
}

// Colour returns the CSS class that gives an element a variant's colour.
func Colour(style int) string { return string(inkOf(style)) }

// Marker returns the CSS classes that give an element a variant's colour and
// cut it to the variant's marker.
func Marker(style int) string { return fmt.Sprintf("%s m%d", inkOf(style), style%len(markers)) }

// CSS returns what a page needs for inline charts and for the classes above.
func CSS() string {
	var css strings.Builder
	css.WriteString(theme)
	for i, marker := range markers {
		var corners []string
		for _, p := range marker {
			corners = append(corners, length(50+50*p.X)+"% "+length(50-50*p.Y)+"%")
		}
		fmt.Fprintf(&css, ".m%d { clip-path: polygon(%s) }\n", i, strings.Join(corners, ","))
	}
	return css.String()
}
