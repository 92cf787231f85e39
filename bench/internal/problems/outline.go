package problems

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/replay"
	"example.com/hotpath/impl/outline"
	"example.com/hotpath/internal/gen/outlinegen"
)

func outlineRules() *rules[outline.Problem, outline.Answer, outline.Solver] {
	r := &rules[outline.Problem, outline.Answer, outline.Solver]{
		name: "outline", title: "outline", solvers: outline.Solvers(),
		parse:    outline.Parse,
		format:   formatOutline,
		validate: (*outline.Problem).Validate,
		breaks:   outlineBreaks,
		simpler:  simplerOutlines,
		replay:   replay.Outline,
		compare:  compareText[outline.Problem, outline.Answer],
	}
	for _, generate := range []func(*rand.Rand) *outline.Problem{outlinegen.Mixed, outlinegen.Hard, outlinegen.Ring} {
		r.generators = append(r.generators, generate, func(rng *rand.Rand) *outline.Problem { return outlinegen.Packed(generate(rng)) })
	}
	return r
}

// formatOutline writes plain numbers, as the judge calls a function and has no format.
func formatOutline(p *outline.Problem) string {
	var text strings.Builder
	fmt.Fprintln(&text, len(p.Rectangles))
	for _, r := range p.Rectangles {
		fmt.Fprintln(&text, r.X1, r.Y1, r.X2, r.Y2)
	}
	fmt.Fprintln(&text, p.Character.X, p.Character.Y, p.Item.X, p.Item.Y)
	return text.String()
}

func outlineBreaks(p *outline.Problem) []string {
	xs, ys, inRange := map[int32]bool{}, map[int32]bool{}, true
	for _, r := range p.Rectangles {
		xs[r.X1], xs[r.X2], ys[r.Y1], ys[r.Y2] = true, true, true, true
		inRange = inRange && min(r.X1, r.Y1) >= 1 && max(r.X2, r.Y2) <= 50
	}
	n := len(p.Rectangles)
	return broken(map[string]bool{
		"there are at most 4 rectangles":   n <= 4,
		"coordinates are from 1 to 50":     inRange,
		"rectangles share no x and no y":   len(xs) == 2*n && len(ys) == 2*n,
		"no rectangle is inside another":   !nested(p.Rectangles[:min(n, 100)]), // the test is quadratic
		"the character is not on the item": p.Character != p.Item,
	})
}

func nested(rects []outline.Rect) bool {
	for i, r := range rects {
		holds := func(s outline.Rect) bool { return r.X1 <= s.X1 && s.X2 <= r.X2 && r.Y1 <= s.Y1 && s.Y2 <= r.Y2 }
		if slices.ContainsFunc(without(rects, i, i+1), holds) {
			return true
		}
	}
	return false
}

// simplerOutlines has fewer rectangles, smaller coordinates, and its points at corners.
func simplerOutlines(p *outline.Problem) iter.Seq[*outline.Problem] {
	return func(yield func(*outline.Problem) bool) {
		for from, to := range chunks(len(p.Rectangles)) {
			if !yield(&outline.Problem{Rectangles: without(p.Rectangles, from, to), Character: p.Character, Item: p.Item}) {
				return
			}
		}
		if !yield(outlinegen.Packed(p)) {
			return
		}
		xs, ys := outlinegen.Coordinates(p)
		for move := range narrowings(xs) {
			if !yield(outlinegen.Moved(p, func(at outline.Point) outline.Point { return outline.Point{X: move(at.X), Y: at.Y} })) {
				return
			}
		}
		for move := range narrowings(ys) {
			if !yield(outlinegen.Moved(p, func(at outline.Point) outline.Point { return outline.Point{X: at.X, Y: move(at.Y)} })) {
				return
			}
		}
		// Moving a point may let its rectangle be removed. It only moves down and left, so that this ends.
		for _, r := range p.Rectangles {
			for _, corner := range []outline.Point{{X: r.X1, Y: r.Y1}, {X: r.X2, Y: r.Y1}, {X: r.X1, Y: r.Y2}, {X: r.X2, Y: r.Y2}} {
				nearer := func(than outline.Point) bool { return corner.X+corner.Y < than.X+than.Y }
				if nearer(p.Character) && !yield(&outline.Problem{Rectangles: p.Rectangles, Character: corner, Item: p.Item}) ||
					nearer(p.Item) && !yield(&outline.Problem{Rectangles: p.Rectangles, Character: p.Character, Item: corner}) {
					return
				}
			}
		}
	}
}

// narrowings yields maps of an axis that each narrow or close the gap below one of
// the sorted values. The first one's gap starts at 0.
func narrowings(values []int32) iter.Seq[func(int32) int32] {
	return func(yield func(func(int32) int32) bool) {
		previous := int32(0)
		for _, value := range values {
			gap := value - previous
			for _, left := range below(int(gap)) {
				move := func(v int32) int32 {
					if v < value {
						return v
					}
					return v - gap + int32(left)
				}
				if !yield(move) {
					return
				}
			}
			previous = value
		}
	}
}
