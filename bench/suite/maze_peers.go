//go:build peers

package suite

import (
	"example.com/hotpath/impl/maze/rotate"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/peers/libyuv"
)

func mazeRotatePeers() []variant.Variant[rotate.Rotator] {
	return []variant.Variant[rotate.Rotator]{{
		Name: "libyuv",
		Idea: "libyuv's RotatePlane90 into a padded buffer, then a vectorised pass that weakens and copies back",
		New:  func(variant.Options) rotate.Rotator { return &libyuv.Rotator{} },
	}}
}
