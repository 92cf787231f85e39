//go:build !amd64 || purego

package rotate

import "example.com/hotpath/impl/variant"

func newRing(variant.Options) Rotator { return newAbsent("AVX-512 VBMI") }
