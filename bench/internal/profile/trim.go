package profile

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/toolchain/probe"
)

const (
	libraryPackage = "example.com/hotpath/bench"
	harnessPackage = libraryPackage + "/internal/harness"
	// measurePackage is the harness in the first release's library, and so in its saved profiles.
	measurePackage = libraryPackage + "/internal/measure"
)

func isTimingPackage(importPath string) bool {
	return importPath == harnessPackage || importPath == measurePackage
}

func isHarnessPackage(importPath string) bool {
	return importPath == libraryPackage || isTimingPackage(importPath) || strings.HasPrefix(importPath, harnessPackage+"/")
}

// isHarness goes by the file, since a closure takes the name of the function
// into which its maker was inlined.
func isHarness(f frame) bool {
	return isHarnessPackage(path.Dir(f.file)) && !strings.HasSuffix(f.file, "_test.go")
}

func isTesting(f frame) bool {
	return hasAnyPrefix(f.function, "testing.", "testing/internal/", probe.WorkerPackage+".", probe.SamplerPackage+".")
}

// The functions of the harness that call the variant, and those whose work is
// untimed: the reset of inputs, and the extra calls that count allocations.
var (
	timedFunction   = regexp.MustCompile(`\.run$`)
	untimedFunction = regexp.MustCompile(`\.(restore|Allocations)$`)
)

// isOperation reports whether a stack may be part of the timed call.
func isOperation(frames []frame) bool {
	within := func(function *regexp.Regexp) bool {
		return slices.ContainsFunc(frames, func(f frame) bool {
			return isTimingPackage(path.Dir(f.file)) && function.MatchString(f.function)
		})
	}
	if slices.ContainsFunc(frames, isHarness) && (!within(timedFunction) || within(untimedFunction)) {
		return false // making inputs, checking answers, reading clocks or writing profiles
	}
	for i, f := range frames {
		if isBookkeeping(f) || isAsleep(f) || isTesting(f) && i+1 < len(frames) && frames[i+1].function == "runtime.GC" {
			return false
		}
	}
	return true
}

// isBookkeeping reports whether a frame is the profiler's or the test framework's.
func isBookkeeping(f frame) bool {
	return f.function == "testing.(*B).Run" || // the sub-benchmark itself has a goroutine of its own
		hasAnyPrefix(f.function, "runtime/pprof.", "runtime.mProf_", "runtime.profilealloc", harnessPackage+"/sampler.", probe.SamplerPackage+".",
			"testing.(*B).StopTimer", "testing.(*B).StartTimer", "testing.(*B).ResetTimer")
}

// isAsleep reports whether a frame is where a thread with no goroutine to run
// sleeps. The sampler's timers go by the clock, so they find it there.
func isAsleep(f frame) bool {
	return f.function == "runtime.futexsleep" || f.function == "runtime.usleep" || f.function == "runtime.netpoll"
}

// trimmed returns the part of a stack that begins at the variant, or nil if the
// stack is no part of the operation. The harness's own loop keeps one frame, and
// the runtime's background work keeps all of its own.
func trimmed(frames []frame) []frame {
	if !isOperation(frames) {
		return nil
	}
	// The sample was due on the line that the scheduler interrupted.
	if last := len(frames) - 1; last > 0 && frames[last].function == "runtime.asyncPreempt" {
		frames = frames[:last]
	}
	caller := lastCaller(frames)
	if caller < 0 {
		return frames
	}
	if rest := frames[caller+1:]; slices.ContainsFunc(rest, isProgram) {
		return rest
	}
	return frames[caller:]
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

// isVariantDoing reports whether a trimmed stack of allocations or waits is the
// variant's, and not the runtime's or the test framework's.
func isVariantDoing(frames []frame) bool {
	awaitsWorkers := func(f frame) bool { return f.function == "testing.(*B).RunParallel" }
	return slices.ContainsFunc(frames, isProgram) && !isTesting(frames[0]) && frames[0].function != "runtime.main" && !slices.ContainsFunc(frames, awaitsWorkers)
}
