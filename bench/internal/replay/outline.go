package replay

import (
	"fmt"

	"example.com/hotpath/impl/outline"
	"example.com/hotpath/internal/oracle/outlineoracle"
)

// The largest terrain that is drawn.
const (
	outlineRectangles = 100
	outlineSpan       = 200
)

// An outlineScene counts from the terrain's upper left corner, with y downwards.
type outlineScene struct {
	Origin     point      `json:"origin"` // that corner, in the case's own coordinates
	Size       point      `json:"size"`
	Rectangles [][2]point `json:"rectangles"`
	Edges      [][2]point `json:"edges"`
	Ways       [2][]point `json:"ways"` // the shortest first
	Character  point      `json:"character"`
	Item       point      `json:"item"`
}

// An outlineState says how much of the scene is drawn.
type outlineState struct {
	Rectangles int  `json:"rectangles"`
	Outline    bool `json:"outline"`
	Ways       int  `json:"ways"`
}

// Outline shows the rectangles one by one, their outline, and the two ways round.
func Outline(p *outline.Problem) (Replay, error) {
	box := p.Rectangles[0]
	for _, r := range p.Rectangles {
		box = outline.Rect{X1: min(box.X1, r.X1), Y1: min(box.Y1, r.Y1), X2: max(box.X2, r.X2), Y2: max(box.Y2, r.Y2)}
	}
	place := func(at outline.Point) point { return point{int(at.X - box.X1), int(box.Y2 - at.Y)} }
	size := place(outline.Point{X: box.X2, Y: box.Y1})
	if len(p.Rectangles) > outlineRectangles || max(size[0], size[1]) > outlineSpan {
		return Replay{}, fmt.Errorf("the terrain is %d by %d and n is %d, and a replay draws at most %d by %[4]d and n=%d",
			size[0], size[1], len(p.Rectangles), outlineSpan, outlineRectangles)
	}

	r := Replay{Problem: "outline"}
	scene := outlineScene{Origin: point{int(box.X1), int(box.Y2)}, Size: size, Character: place(p.Character), Item: place(p.Item)}
	for i, s := range p.Rectangles {
		scene.Rectangles = append(scene.Rectangles, [2]point{place(outline.Point{X: s.X1, Y: s.Y2}), place(outline.Point{X: s.X2, Y: s.Y1})})
		r.add(fmt.Sprintf("Rectangle %d of %d: from (%d, %d) to (%d, %d).", i+1, len(p.Rectangles), s.X1, s.Y1, s.X2, s.Y2), outlineState{Rectangles: i + 1})
	}
	terrain := outlineoracle.New(p.Rectangles)
	for _, edge := range terrain.Edges() {
		scene.Edges = append(scene.Edges, [2]point{place(edge[0]), place(edge[1])})
	}
	shortest, other := terrain.Ways(p.Character, p.Item)
	for i, way := range [][]outline.Point{shortest, other} {
		for _, at := range way {
			scene.Ways[i] = append(scene.Ways[i], place(at))
		}
	}
	r.Scene = scene

	all, answer := len(p.Rectangles), outline.Answer(len(shortest)-1).String()
	r.add(fmt.Sprintf("The outline is %d long. The character is at (%d, %d), and the item at (%d, %d).",
		len(scene.Edges), p.Character.X, p.Character.Y, p.Item.X, p.Item.Y), outlineState{all, true, 0})
	if p.Character != p.Item {
		r.add(fmt.Sprintf("One way round is %s long.", answer), outlineState{all, true, 1})
		r.add(fmt.Sprintf("The other way is %d long.", len(other)-1), outlineState{all, true, 2})
	}
	r.end(fmt.Sprintf("The shortest walk is %s long.", answer), answer)
	return r, nil
}
