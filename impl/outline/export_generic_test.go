//go:build !amd64 || purego

package outline

// CPUFeatures is empty, as this build has no kernels.
var CPUFeatures []*bool

// CanRun reports whether a variant is in this build.
func CanRun(name string) bool {
	return name != "avx512" && name != "simd" && name != "star" && name != "skyline"
}
