//go:build !purego

package outline

// CPUFeatures are the switches of the kernels, the newest first.
var CPUFeatures = []*bool{&hasAVX512, &hasAVX2}

// CanRun reports whether the CPU has what a variant needs.
func CanRun(name string) bool {
	return (hasAVX512 || name != "avx512") && (hasAVX2 || name != "simd" && name != "star" && name != "skyline")
}
