package toolchain

import (
	"math"
	"math/rand/v2"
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
