//go:build peers

package suite

import (
	"example.com/hotpath/bench"
	"example.com/hotpath/impl/outline"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/peers/boostpolygon"
)

func outlinePeers() []bench.Variant[*outline.Problem, outline.Answer] {
	return adaptSolvers(boostpolygon.Solvers(), func(_ string, p *outline.Problem) error {
		const mostCorners = 8_000_000
		corners := boostpolygon.Corners(p)
		if corners > mostCorners {
			return variant.Decline("too slow: it builds the whole union, of up to %d corners", corners)
		}
		return options().Afford("the whole union", corners*boostpolygon.BytesPerCorner)
	})
}
