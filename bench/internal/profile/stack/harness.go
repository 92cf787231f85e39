package stack

import (
	"path"
	"strings"

	"example.com/hotpath/bench/internal/toolchain/probe"
)

// The import paths of the code that measures.
const (
	LibraryPackage = "example.com/hotpath/bench"
	HarnessPackage = LibraryPackage + "/internal/harness"
	// MeasurePackage is the harness in profiles that the first release saved.
	MeasurePackage = LibraryPackage + "/internal/measure"
)

// IsTimingPackage reports whether a package holds the loop that calls a variant.
func IsTimingPackage(importPath string) bool {
	return importPath == HarnessPackage || importPath == MeasurePackage
}

// IsHarnessPackage reports whether a package is the library or a part of it.
func IsHarnessPackage(importPath string) bool {
	return importPath == LibraryPackage || IsTimingPackage(importPath) || strings.HasPrefix(importPath, HarnessPackage+"/")
}

// IsHarness goes by the file, since a closure takes the name of the function
// into which its maker was inlined.
func IsHarness(f Frame) bool {
	return IsHarnessPackage(path.Dir(f.File)) && !strings.HasSuffix(f.File, "_test.go")
}

// IsTesting reports whether a frame is package testing's, or the probe's within it.
func IsTesting(f Frame) bool {
	return HasAnyPrefix(f.Function, "testing.", "testing/internal/", probe.WorkerPackage+".", probe.SamplerPackage+".")
}

// IsProgram reports whether a frame may belong to a variant.
func IsProgram(f Frame) bool {
	return !IsRuntime(f.Function) && !IsHarness(f) && !IsTesting(f)
}
