//go:build !amd64 || purego

package jump

// Available reports whether Walk can run here.
var Available = false

// Walk has no portable form: without AVX2 the scalar corner walk is faster.
func Walk(*int32, int, *int32, *int32) int { return Declined }
