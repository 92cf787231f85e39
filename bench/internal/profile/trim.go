package profile

import (
	"path"
	"regexp"
	"slices"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/toolchain/probe"
)

// The functions of the harness that call the variant, and those whose work is
// untimed: the reset of inputs, and the extra calls that count allocations.
var (
	timedFunction   = regexp.MustCompile(`\.run$`)
	untimedFunction = regexp.MustCompile(`\.(restore|Allocations)$`)
)

// isOperation reports whether a stack may be part of the timed call.
func isOperation(frames []stack.Frame) bool {
	within := func(function *regexp.Regexp) bool {
		return slices.ContainsFunc(frames, func(f stack.Frame) bool {
			return stack.IsTimingPackage(path.Dir(f.File)) && function.MatchString(f.Function)
		})
	}
	if slices.ContainsFunc(frames, stack.IsHarness) && (!within(timedFunction) || within(untimedFunction)) {
		return false // making inputs, checking answers, reading clocks or writing profiles
	}
	for i, f := range frames {
		if isBookkeeping(f) || isAsleep(f) || stack.IsTesting(f) && i+1 < len(frames) && frames[i+1].Function == "runtime.GC" {
			return false
		}
	}
	return true
}

// isBookkeeping reports whether a frame is the profiler's or the test framework's.
func isBookkeeping(f stack.Frame) bool {
	return f.Function == "testing.(*B).Run" || // the sub-benchmark itself has a goroutine of its own
		stack.HasAnyPrefix(f.Function, "runtime/pprof.", "runtime.mProf_", "runtime.profilealloc", stack.HarnessPackage+"/sampler.", probe.SamplerPackage+".",
			"testing.(*B).StopTimer", "testing.(*B).StartTimer", "testing.(*B).ResetTimer")
}

// isAsleep reports whether a frame is where a thread with no goroutine to run
// sleeps. The sampler's timers go by the clock, so they find it there.
func isAsleep(f stack.Frame) bool {
	return f.Function == "runtime.futexsleep" || f.Function == "runtime.usleep" || f.Function == "runtime.netpoll"
}

// trimmed returns the part of a stack that begins at the variant, or nil if the
// stack is no part of the operation. The harness's own loop keeps one frame, and
// the runtime's background work keeps all of its own.
func trimmed(frames []stack.Frame) []stack.Frame {
	if !isOperation(frames) {
		return nil
	}
	caller := lastCaller(frames)
	if caller < 0 {
		return frames
	}
	if rest := frames[caller+1:]; slices.ContainsFunc(rest, stack.IsProgram) {
		return rest
	}
	return frames[caller:]
}

// lastCaller returns the index of the frame that calls the measured code, or -1.
func lastCaller(frames []stack.Frame) int {
	for i, f := range slices.Backward(frames) {
		if stack.IsHarness(f) || stack.HasAnyPrefix(f.Function, "testing.(*B).runN", "testing.(*B).RunParallel.") {
			return i
		}
	}
	return -1
}

// isVariants reports whether a trimmed stack of allocations or waits is the
// variant's, and not the runtime's or the test framework's.
func isVariants(frames []stack.Frame) bool {
	awaitsWorkers := func(f stack.Frame) bool { return f.Function == "testing.(*B).RunParallel" }
	return slices.ContainsFunc(frames, stack.IsProgram) && !stack.IsTesting(frames[0]) && frames[0].Function != "runtime.main" && !slices.ContainsFunc(frames, awaitsWorkers)
}
