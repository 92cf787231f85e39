package toolchain

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"sync"
)

// layoutSeed returns the linker's seed for a build. Zero would mean no shuffling.
func (g *Go) layoutSeed(build int) uint32 {
	return 1 + rand.New(rand.NewPCG(g.Seed, uint64(build))).Uint32N(math.MaxInt32)
}

// noteLayout remembers, for the record, that a build was linked.
func (g *Go) noteLayout(build int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.layouts = max(g.layouts, build+1)
}

// layoutSeeds returns the seeds of the builds so far.
func (g *Go) layoutSeeds() (seeds []uint32) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for build := range g.layouts {
		seeds = append(seeds, g.layoutSeed(build))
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
