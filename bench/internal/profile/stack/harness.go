package stack

import (
	"path"
	"strings"

	"example.com/hotpath/bench/internal/toolchain/probe"
)

const (
	LibraryPackage = "example.com/hotpath/bench"
	HarnessPackage = LibraryPackage + "/internal/harness"
	// MeasurePackage is the harness in profiles that the first release saved.
	MeasurePackage = LibraryPackage + "/internal/measure"
)

func IsTimingPackage(importPath string) bool {
	return importPath == HarnessPackage || importPath == MeasurePackage
}

func IsHarnessPackage(importPath string) bool {
	return importPath == LibraryPackage || IsTimingPackage(importPath) || strings.HasPrefix(importPath, HarnessPackage+"/")
}

// IsHarness goes by the file, since a closure takes the name of the function
// into which its maker was inlined.
func IsHarness(f Frame) bool {
	return IsHarnessPackage(path.Dir(f.File)) && !strings.HasSuffix(f.File, "_test.go")
}

func IsTesting(f Frame) bool {
	return HasAnyPrefix(f.Function, "testing.", "testing/internal/", probe.WorkerPackage+".", probe.SamplerPackage+".")
}

// IsProgram reports whether a frame may belong to a variant.
func IsProgram(f Frame) bool {
	return !IsRuntime(f.Function) && !IsHarness(f) && !IsTesting(f)
}
