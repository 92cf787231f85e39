//go:build !amd64 || purego

package rotate

import "example.com/hotpath/impl/variant"

func newSIMD(variant.Options) Rotator { return newAbsent("AVX2") }
