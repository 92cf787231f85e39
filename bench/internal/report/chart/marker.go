package chart

import (
	"fmt"
	"math"
	"strings"
)

// colours is how many theme.css has. There is one marker fewer, so that the
// pairs of colour and marker stay distinct long after both have run out.
const colours = 10

// markers are outlines within the square from -1 to 1.
var markers = [][]point{
	star(4, 45, 1.1, 0), // square
	star(12, 0, 0.9, 0), // circle
	star(4, 0, 1, 0),    // diamond
	{{-1, 0.8}, {1, 0.8}, {0, -1}},
	{{-1, -0.8}, {1, -0.8}, {0, 1}},
	star(5, -90, 1.05, 0.5),
	{{-0.9, -0.9}, {0.9, 0.9}, {-0.9, 0.9}, {0.9, -0.9}}, // hourglass
	{{-0.8, -1}, {-0.8, 1}, {1, 0}},
	star(4, 45, 1.35, 0.45), // cross
}

// star returns a polygon with the given corners, notched between them down to
// the inner radius unless that is zero.
func star(corners int, degrees, outer, inner float64) []point {
	var points []point
	for i := range 2 * corners {
		if radius := [...]float64{outer, inner}[i%2]; radius > 0 {
			sin, cos := math.Sincos(math.Pi * (degrees/180 + float64(i)/float64(corners)))
			points = append(points, point{radius * cos, radius * sin})
		}
	}
	return points
}

func (c *Chart) marker(style int, at point, radius float64) {
	var corners []point
	for _, p := range markers[style%len(markers)] {
		corners = append(corners, point{at.x + radius*p.x, at.y + radius*p.y})
	}
	c.fill(Colour(style), corners...)
}

// Colour returns the CSS class that gives an element a variant's colour.
func Colour(style int) string { return fmt.Sprint("v", style%colours) }

// Marker returns the CSS classes that give an element a variant's colour and
// cut it to the variant's marker.
func Marker(style int) string { return fmt.Sprintf("%s m%d", Colour(style), style%len(markers)) }

// CSS returns what a page needs for inline charts and for the classes above.
func CSS() string {
	var css strings.Builder
	css.WriteString(theme)
	for i, marker := range markers {
		var corners []string
		for _, p := range marker {
			corners = append(corners, length(50+50*p.x)+"% "+length(50+50*p.y)+"%")
		}
		fmt.Fprintf(&css, ".m%d { clip-path: polygon(%s) }\n", i, strings.Join(corners, ","))
	}
	return css.String()
}
