//go:build !amd64 || purego

package outline

import "example.com/hotpath/impl/variant"

func newStarWalk(variant.Options) Solver    { return lacking("AVX2") }
func newSkylineWalk(variant.Options) Solver { return lacking("AVX2") }
func newAVX2Walk(variant.Options) Solver    { return lacking("AVX2") }
func newAVX512Walk(variant.Options) Solver  { return lacking("AVX-512 with VBMI2") }

func withKernels(t *tuned) Solver { return t }
