package profile

import (
	"regexp"
	"slices"
)

// An Activity is a kind of work on which time is spent.
type Activity int

// The activities, in the order in which a Breakdown lists them.
const (
	OwnCode    Activity = iota // with the libraries and the C code that it calls
	Allocation                 // without the clearing of what is allocated
	Collection                 // marking, sweeping, scavenging and write barriers
	Clearing
	Copying
	Maps
	Other // the scheduler, the harness's loop and the rest of the runtime
	activities
)

func (a Activity) String() string {
	return [activities]string{"own code", "allocation", "garbage collection", "clearing memory", "copying memory", "map operations", "other"}[a]
}

// A Breakdown is the nanoseconds per operation of each Activity, which indexes it.
type Breakdown [activities]float64

// runtimeActivities names the work below a function of the runtime. The first
// match in a stack's innermost run of such functions wins, so that sweeping on
// behalf of an allocation is collection.
var runtimeActivities = []struct {
	activity  Activity
	functions *regexp.Regexp
}{
	{Collection, regexp.MustCompile(`^gcWriteBarrier|^runtime\.(_GC$|GC$|gc(BgMark|Assist|Drain|Start|Mark|Sweep|WriteBarrier)|bgsweep|bgscavenge|` +
		`sweepone|deductSweepCredit|wb(BufFlush|Move|Zero)|bulkBarrier|markroot|\(\*sweepLocked\)|\(\*mheap\)\.reclaim|\(\*scavengerState\))`)},
	{Clearing, regexp.MustCompile(`^runtime\.(memclr|duffzero|typedmemclr)`)},
	{Copying, regexp.MustCompile(`^runtime\.(memmove|duffcopy|typedmemmove|typedslicecopy)`)},
	{Allocation, regexp.MustCompile(`^runtime\.(malloc|new(object|array)|make(slice|map|chan)|growslice|convT|rawstring|rawbyteslice|\(\*(mcache|mcentral|mheap)\))`)},
	{Maps, regexp.MustCompile(`^internal/runtime/maps\.|^runtime\.map(access|assign|delete|clear|Iter|iter)`)},
	{Other, regexp.MustCompile(`^runtime\.(newstack|morestack|mcall|schedule|gopark|chan|select|sema|futex|lock|unlock)`)},
}

// activityOf classifies a stack of a CPU profile.
func activityOf(frames []frame) Activity {
	inner := len(frames)
	for inner > 0 && (isRuntime(frames[inner-1].function) || isRuntimeHelper(frames[inner-1].function)) {
		inner--
	}
	for _, kind := range runtimeActivities {
		if slices.ContainsFunc(frames[inner:], func(f frame) bool { return kind.functions.MatchString(f.function) }) {
			return kind.activity
		}
	}
	if slices.ContainsFunc(frames[:inner], isProgram) || frames[0].function == unknownFunction || frames[0].function == "runtime._ExternalCode" {
		return OwnCode
	}
	return Other
}

// isRuntimeHelper reports whether a function may be the runtime's under another
// name: assembly without a package, or a generated hash or equality.
func isRuntimeHelper(function string) bool {
	return hasAnyPrefix(function, "internal/", "type:") || packageOf(function) == ""
}

func breakdown(cpu []stack) Breakdown {
	var b Breakdown
	for _, s := range cpu {
		b[activityOf(s.frames)] += s.cost.NS
	}
	return b
}
