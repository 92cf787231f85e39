package stack

import (
	"regexp"
	"slices"
	"sync"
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
	Syncing    // the running of channels, locks and goroutines, with the scheduling that they cause
	Waiting    // with nothing to run
	Other      // the harness's loop, stack growth and the rest of the runtime
	Activities // their number
)

func (a Activity) String() string {
	return [Activities]string{"own code", "allocation", "garbage collection", "clearing memory", "copying memory", "map operations",
		"channels and locks", "waiting", "other"}[a]
}

// A Breakdown is the nanoseconds per operation of each Activity, which indexes it.
type Breakdown [Activities]float64

// Memory returns all that allocating costs: the allocator, the clearing and the collector.
func (b Breakdown) Memory() float64 { return b[Allocation] + b[Clearing] + b[Collection] }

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
	{Other, regexp.MustCompile(`^runtime\.(newstack|morestack)`)},
	{Syncing, regexp.MustCompile(`^runtime\.(gopark|goready|newproc|chan|closechan|select|sem|notifyList)|^internal/sync\.(\(\*Mutex\)|runtime_)`)},
}

// UnknownFunction stands for code without symbols, such as a C library's.
const UnknownFunction = "[unknown]"

// WaitingFunction stands in a CPU profile for the time in which nothing ran.
const WaitingFunction = "[waiting]"

// ActivityOf classifies a stack of a CPU profile.
func ActivityOf(frames []Frame) Activity {
	if frames[0].Function == WaitingFunction {
		return Waiting
	}
	inner := len(frames)
	for inner > 0 && (IsRuntime(frames[inner-1].Function) || isRuntimeHelper(frames[inner-1].Function)) {
		inner--
	}
	first := len(runtimeActivities)
	for _, f := range frames[inner:] {
		first = min(first, runtimeRank(f.Function))
	}
	if first < len(runtimeActivities) {
		return runtimeActivities[first].activity
	}
	if slices.ContainsFunc(frames[:inner], IsProgram) || frames[0].Function == UnknownFunction || frames[0].Function == "runtime._ExternalCode" {
		return OwnCode
	}
	return Other
}

// runtimeRanks remembers runtimeRank, which a report asks a million times.
var runtimeRanks sync.Map

// runtimeRank returns a function's index in runtimeActivities, or their number.
func runtimeRank(function string) (rank int) {
	if known, ok := runtimeRanks.Load(function); ok {
		return known.(int)
	}
	for rank < len(runtimeActivities) && !runtimeActivities[rank].functions.MatchString(function) {
		rank++
	}
	runtimeRanks.Store(function, rank)
	return rank
}

// isRuntimeHelper reports whether a function may be the runtime's under another
// name: assembly without a package, or a generated hash or equality.
func isRuntimeHelper(function string) bool {
	return HasAnyPrefix(function, "internal/", "type:") || PackageOf(function) == ""
}

// Blame returns the stacks of a CPU profile with their activities, and with the
// runtime's background work moved to the lines that caused it. Its samples show
// no such line, so the collector's are shared out by bytes allocated, and the
// scheduler's by time in channels and locks.
func Blame(cpu, allocs []Stack) []Stack {
	var blamed, collector, scheduler, syncing []Stack
	for _, s := range cpu {
		s.activity = ActivityOf(s.Frames)
		background := !slices.ContainsFunc(s.Frames, IsProgram)
		switch {
		case background && s.activity == Collection:
			collector = append(collector, s)
		case background && slices.ContainsFunc(s.Frames, isScheduler):
			scheduler = append(scheduler, s)
		case s.activity == Syncing:
			syncing = append(syncing, s)
			fallthrough
		default:
			blamed = append(blamed, s)
		}
	}
	return slices.Concat(blamed,
		shareOut(collector, allocs, Collection, func(c Cost) float64 { return c.Bytes }),
		shareOut(scheduler, syncing, Syncing, func(c Cost) float64 { return c.NS }))
}

// isScheduler reports whether a frame is where a thread turns to find its next goroutine.
func isScheduler(f Frame) bool {
	return f.Function == "runtime.mcall" || f.Function == "runtime.schedule"
}

// shareOut returns the causes with the time of the work, or the work as it is if they are none.
func shareOut(work, causes []Stack, activity Activity, weight func(Cost) float64) []Stack {
	ns, total := Sum(work).Cost.NS, weight(Sum(causes).Cost)
	if ns == 0 || total == 0 {
		return work
	}
	shares := make([]Stack, len(causes))
	for i, cause := range causes {
		shares[i] = Stack{Frames: cause.Frames, Cost: Cost{NS: ns * weight(cause.Cost) / total}, activity: activity}
	}
	return shares
}

// BreakdownOf adds up the stacks that Blame returned.
func BreakdownOf(blamed []Stack) Breakdown {
	var b Breakdown
	for _, s := range blamed {
		b[s.activity] += s.Cost.NS
	}
	return b
}
