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
			Pairs:     []bench.Pair{{Title: "Doubled grid against edge graph", Before: "baseline", After: "plain"}},
			Workloads: outlineWorkloads(),
			Show:      showOutline,
		}),
	}
}

func outlineWorkloads() []bench.Workload[*outline.Problem] {
	type workload = bench.Workload[*outline.Problem]
	pool := func(name string, draw func(*rand.Rand) *outline.Problem) workload {
		return drawnPool(name, poolSize, func(r *rand.Rand) outline.Problem { return *draw(r) })
	}
	// A corner walk takes dozens of unpredictable branches for each rectangle, so a
	// few thousand rectangles are beyond a predictor. More would only keep the grid
	// and the edge graph busy.
	scaled := func(count int, factors ...int) workload {
		draw := func(r *rand.Rand, factor int) *outline.Problem {
			return outlinegen.Scaled(outlinegen.Hard(r), int32(factor))
		}
		return bench.Sizes(draw, factors...).Named("scaled").Count(count).
			About("judge's cases of 4 rectangles, with every coordinate multiplied by the size")
	}
	lattice := func(count int, sizes ...int) workload {
		return bench.Sizes(outlinegen.Lattice, sizes...).Named("lattice").Count(count).
			About("bars that all cross, half each way, round many holes; the size is the number of bars")
	}
	stairs := func(count int, sizes ...int) workload {
		return bench.Sizes(outlinegen.Stairs, sizes...).Named("stairs").Count(count).
			About("a diagonal chain with a long outline; the size is the number of rectangles")
	}
	return []workload{
		pool("mixed", outlinegen.Mixed).About("judge's cases of 1 to 4 rectangles, with coordinates up to 50"),
		pool("hard", outlinegen.Hard).About("judge's cases of 4 rectangles"),
		pool("two", outlinegen.Two).About("judge's cases of 2 rectangles, which a formula can answer"),
		scaled(4096, 1, 4), scaled(2048, 16).FullOnly(), scaled(1024, 64).FullOnly(),
		lattice(512, 16), lattice(64, 64), lattice(16, 256),
		lattice(4, 1000).FullOnly(), lattice(1, 16_000, 128_000).FullOnly(),
		stairs(1024, 16).FullOnly(), stairs(64, 256).FullOnly(), stairs(4, 4096).FullOnly(), stairs(1, 100_000).FullOnly(),
		casesFile(outline.Parse),
	}
}

// outlineTooSlow leaves out the variants that would scan or paint for many seconds.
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
