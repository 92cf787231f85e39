package suite

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/hotpath/bench"
	"example.com/hotpath/impl/outline"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/gen/outlinegen"
)

func outlineComparisons() []comparison {
	return []comparison{
		define("OutlineSolve", bench.Comparison[*outline.Problem, outline.Answer]{
			About:     "Item pickup: the shortest walk along the outline of a union of rectangles",
			Variants:  slices.Concat(adaptSolvers(outline.Solvers(), outlineTooSlow), outlinePeers()),
			Workloads: outlineWorkloads(),
			Show:      showOutline,
		}),
	}
}

func outlineWorkloads() []bench.Workload[*outline.Problem] {
	scaled := func(r *rand.Rand, factor int) *outline.Problem {
		return outlinegen.Scaled(outlinegen.Hard(r), int32(factor))
	}
	// The grid's cost for each case limits how many a sweep can have.
	return []bench.Workload[*outline.Problem]{
		outlinePool("mixed", outlinegen.Mixed),
		outlinePool("hard", outlinegen.Hard),
		bench.Sizes(scaled, 1, 4, 16).Named("scaled").Count(64),
		bench.Sizes(scaled, 64).Named("scaled").Count(64).FullOnly(),
		bench.Sizes(outlinegen.Lattice, 16, 64, 256).Named("lattice").Count(16),
		bench.Sizes(outlinegen.Lattice, 1000).Named("lattice").Count(2).FullOnly(),
		bench.Sizes(outlinegen.Lattice, 16_000, 128_000).Named("lattice").Count(1).FullOnly(),
		bench.Sizes(outlinegen.Stairs, 16, 256).Named("stairs").Count(16).FullOnly(),
		bench.Sizes(outlinegen.Stairs, 4096, 100_000).Named("stairs").Count(1).FullOnly(),
		casesFile(outline.Parse),
	}
}

func outlinePool(name string, draw func(*rand.Rand) *outline.Problem) bench.Workload[*outline.Problem] {
	return bench.Pool(name, func(r *rand.Rand) []*outline.Problem {
		problems := make([]outline.Problem, poolSize)
		for i := range problems {
			problems[i] = *draw(r)
		}
		return pointersTo(problems)
	})
}

// outlineTooSlow spares the variants that would scan or paint for many seconds.
func outlineTooSlow(name string, p *outline.Problem) error {
	const mostToScan, mostToCut, mostToPaint = 5000, 6e7, 5e8
	var sides, cells float64
	for _, r := range p.Rectangles {
		width, height := float64(r.X2-r.X1), float64(r.Y2-r.Y1)
		sides += 2 * (width + height)
		cells += 4 * width * height
	}
	switch {
	case (name == "plain" || name == "corners") && len(p.Rectangles) > mostToScan:
		return variant.Decline("too slow: it tests each side against every rectangle")
	case name == "plain" && sides > mostToCut:
		return variant.Decline("too slow: it cuts up sides that are %.2g long in all", sides)
	case name == "baseline" && cells > mostToPaint:
		return variant.Decline("too slow: it paints %.2g cells", cells)
	}
	return nil
}

// showOutline writes p as the call's arguments, which `hotpath solve outline` reads.
func showOutline(p *outline.Problem) string {
	rects := make([]string, len(p.Rectangles))
	for i, r := range p.Rectangles {
		rects[i] = fmt.Sprintf("[%d,%d,%d,%d]", r.X1, r.Y1, r.X2, r.Y2)
	}
	return fmt.Sprintf("[%s], %d, %d, %d, %d", strings.Join(rects, ","), p.Character.X, p.Character.Y, p.Item.X, p.Item.Y)
}
