package outline_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/hotpath/impl/outline"
	"example.com/hotpath/internal/gen/outlinegen"
	"example.com/hotpath/internal/oracle/outlineoracle"
)

// faultOf returns why p is invalid, or nil.
func faultOf(t *testing.T, p *outline.Problem) *outline.InvalidError {
	t.Helper()
	err := p.Validate()
	fault, ok := errors.AsType[*outline.InvalidError](err)
	if err != nil && !ok {
		t.Fatalf("Validate returned %T: %v", err, err)
	}
	return fault
}

func TestValidateNamesTheFault(t *testing.T) {
	square := [4]int32{0, 0, 9, 9}
	ring := [][4]int32{{0, 0, 9, 1}, {0, 8, 9, 9}, {0, 0, 1, 9}, {8, 0, 9, 9}}
	with := func(r [4]int32) *outline.Problem { return problemOf([][4]int32{square, r}, 0, 0, 0, 1) }
	cases := []struct {
		problem *outline.Problem
		part    outline.Part
		index   int
		message string
	}{
		{&outline.Problem{}, outline.PartCount, 0, "there are 0 rectangles"},
		{&outline.Problem{Rectangles: make([]outline.Rect, outline.MaxRectangles+1)}, outline.PartCount, 0, "1000001 rectangles"},
		{with([4]int32{1, 1, 1, 5}), outline.PartRectangle, 1, "rectangle 2, [1,1,1,5], is flat"},
		{with([4]int32{1, 5, 2, 5}), outline.PartRectangle, 1, "is flat"},
		{with([4]int32{5, 1, 1, 5}), outline.PartRectangle, 1, "is reversed"},
		{with([4]int32{1, 5, 5, 1}), outline.PartRectangle, 1, "is reversed"},
		{with([4]int32{1, 1, 5, outline.MaxCoordinate + 1}), outline.PartRectangle, 1, "coordinate outside"},
		{with([4]int32{-outline.MaxCoordinate - 1, 1, 5, 5}), outline.PartRectangle, 1, "coordinate outside"},
		{with([4]int32{10, 0, 11, 9}), outline.PartRectangle, 1, "in 2 pieces"},
		{problemOf(append(slices.Clip(ring), [4]int32{4, 4, 5, 5}), 0, 0, 9, 9), outline.PartRectangle, 4, "in 2 pieces"},
		{problemOf(ring, 1, 4, 9, 9), outline.PartCharacter, 0, "the character at (1,4) is not on the outline: it is on the edge of a hole"},
		{problemOf(ring, 0, 0, 4, 4), outline.PartItem, 0, "no rectangle reaches it"},
		{problemOf([][4]int32{square}, 0, 0, 4, 4), outline.PartItem, 0, "inside rectangle 1"},
		{problemOf([][4]int32{square}, math.MinInt32, 0, 0, math.MaxInt32), outline.PartCharacter, 0, "no rectangle reaches it"},
	}
	for _, c := range cases {
		got := faultOf(t, c.problem)
		if got == nil || got.Part != c.part || got.Index != c.index || !strings.Contains(got.Error(), c.message) {
			t.Errorf("got %#v, want part %d, index %d and %q", got, c.part, c.index, c.message)
		}
	}
}

func TestValidateCountsPiecesAsTheOracleDoes(t *testing.T) {
	rng := seeded(6)
	for range 1500 * *scale {
		rects := outlinegen.Crowded(rng, rng.Float64()/10)
		terrain := outlineoracle.New(rects)
		point := terrain.Outline()[0]
		fault := faultOf(t, &outline.Problem{Rectangles: rects, Character: point, Item: point})
		pieces := terrain.Pieces()
		if (fault == nil) != (pieces == 1) {
			t.Fatalf("%v is in %d pieces, but Validate says %v", rects, pieces, fault)
		}
		if fault == nil {
			continue
		}
		if !strings.Contains(fault.Reason, fmt.Sprintf("in %d pieces", pieces)) || terrain.Joined(rects[0], rects[fault.Index]) {
			t.Fatalf("%v is in %d pieces, but Validate says %v", rects, pieces, fault)
		}
	}
}

func TestValidateTakesJustThePointsOfTheOutline(t *testing.T) {
	rng := seeded(7)
	for range 300 * *scale {
		rects := outlinegen.Crowded(rng, 0)
		points := outlineoracle.New(rects).Outline()
		for _, r := range rects {
			at := outline.Point{X: r.X1 - 1 + rng.Int32N(r.X2-r.X1+3), Y: r.Y1 - 1 + rng.Int32N(r.Y2-r.Y1+3)}
			p, part := &outline.Problem{Rectangles: rects, Character: at, Item: points[rng.IntN(len(points))]}, outline.PartCharacter
			if rng.IntN(2) == 0 {
				p.Character, p.Item, part = p.Item, p.Character, outline.PartItem
			}
			fault := faultOf(t, p)
			if on := slices.Contains(points, at); on != (fault == nil) || !on && fault.Part != part {
				t.Fatalf("%v: %v on the outline is %v, but Validate says %v", *p, at, on, fault)
			}
		}
	}
}
