package toolchain

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"sync"
)

// LayoutSeeds draws a seed for each of so many builds.
func LayoutSeeds(r *rand.Rand, builds int) []uint32 {
	seeds := make([]uint32, builds)
	for i := range seeds {
		seeds[i] = 1 + r.Uint32N(math.MaxInt32) // zero would mean no shuffling
	}
	return seeds
}

// LinkBuilds links builds from, from+1 and so on of every package, as many at
// once as there are cores but none past limit, and returns the next build to link.
func LinkBuilds(ctx context.Context, packages []*Package, from, limit int) (int, error) {
	const mostAtOnce = 8 // a link can take a gigabyte
	errs := make([]error, min(limit-from, runtime.GOMAXPROCS(0), mostAtOnce))
	var links sync.WaitGroup
	for i := range errs {
		links.Go(func() {
			for _, p := range packages {
				if errs[i] = p.Link(ctx, from+i); errs[i] != nil {
					return
				}
			}
		})
	}
	links.Wait()
	return from + len(errs), cmp.Or(errs...)
}
