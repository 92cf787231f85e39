//go:build peers

package suite

import (
	"fmt"

	"example.com/hotpath/impl/maze/rotate"
	"example.com/hotpath/impl/variant"
	"example.com/hotpath/internal/peers/libyuv"
)

func mazeRotatePeers() []variant.Variant[rotate.Rotator] {
	return []variant.Variant[rotate.Rotator]{{
		Name: "libyuv",
		Idea: fmt.Sprintf("RotatePlane90 of libyuv %d into a padded buffer, then a vectorised pass that weakens and copies back", libyuv.Version),
		New:  func(variant.Options) rotate.Rotator { return &libyuv.Rotator{} },
	}}
}
