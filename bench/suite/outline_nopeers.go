//go:build !peers

package suite

import (
	"example.com/hotpath/bench"
	"example.com/hotpath/impl/outline"
)

func outlinePeers() []bench.Variant[*outline.Problem, outline.Answer] { return nil }
