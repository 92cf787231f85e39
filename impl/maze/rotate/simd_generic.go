//go:build !amd64 || purego

package rotate

import "example.com/hotpath/impl/variant"

func newSIMD(options variant.Options) Rotator { return newSWAR(options) }
