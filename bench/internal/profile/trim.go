package profile

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

const (
	libraryPackage = "example.com/hotpath/bench"
	measurePackage = libraryPackage + "/internal/measure"
)

func isHarnessPackage(importPath string) bool {
	return importPath == libraryPackage || importPath == measurePackage
}

// isHarness goes by the file, since a closure takes the name of the function
// into which its maker was inlined.
func isHarness(f frame) bool {
	return isHarnessPackage(path.Dir(f.file)) && !strings.HasSuffix(f.file, "_test.go")
}

func isTesting(f frame) bool { return strings.HasPrefix(f.function, "testing.") }

var restoreFunction = regexp.MustCompile(`\.restore($|[.\[-])`)

// isUntimed reports whether all that runs below a frame is outside the operation.
func isUntimed(f frame) bool {
	return path.Dir(f.file) == measurePackage && restoreFunction.MatchString(f.function) ||
		f.function == "testing.(*B).Run" || // the sub-benchmark itself has a goroutine of its own
		hasAnyPrefix(f.function, "runtime/pprof.", "runtime.mProf_", "runtime.profilealloc",
			"testing.(*B).StopTimer", "testing.(*B).StartTimer", "testing.(*B).ResetTimer")
}

// isBookkeeping reports whether a call made by the harness itself is one by which
// it reads a clock or readies the heap.
func isBookkeeping(f frame) bool {
	return slices.Contains([]string{"time.Now", "time.Since", "runtime.GC", "runtime.ReadMemStats"}, f.function) ||
		strings.HasPrefix(f.function, "syscall.")
}

// trimmed returns the part of a stack that begins at the variant, or nil if the
// stack is no part of the operation. The harness's own loop keeps one frame, and
// the runtime's background work keeps all of its own.
func trimmed(frames []frame) []frame {
	if slices.ContainsFunc(frames, isUntimed) {
		return nil
	}
	caller := lastCaller(frames)
	if caller < 0 {
		return frames
	}
	rest := frames[caller+1:]
	switch {
	case len(rest) > 0 && isBookkeeping(rest[0]):
		return nil
	case !slices.ContainsFunc(rest, isProgram):
		return frames[caller:]
	}
	return rest
}

// lastCaller returns the index of the frame that calls the measured code, or -1.
func lastCaller(frames []frame) int {
	for i, f := range slices.Backward(frames) {
		if isHarness(f) || hasAnyPrefix(f.function, "testing.(*B).runN", "testing.(*B).RunParallel.") {
			return i
		}
	}
	return -1
}

// isProgram reports whether a frame may belong to a variant.
func isProgram(f frame) bool {
	return !isRuntime(f.function) && !isHarness(f) && !isTesting(f)
}

// isVariantAllocation reports whether a trimmed stack of an allocation profile
// is the variant's doing, and not that of the runtime or the test framework.
func isVariantAllocation(frames []frame) bool {
	return slices.ContainsFunc(frames, isProgram) && !isTesting(frames[0]) && frames[0].function != "runtime.main"
}
