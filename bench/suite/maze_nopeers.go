//go:build !peers

package suite

import (
	"example.com/hotpath/impl/maze/rotate"
	"example.com/hotpath/impl/variant"
)

func mazeRotatePeers() []variant.Variant[rotate.Rotator] { return nil }
