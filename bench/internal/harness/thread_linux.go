package harness

import (
	"sync"
	"syscall"
	"time"
	"unsafe"
)

const (
	clockThreadCPU = 3 // CLOCK_THREAD_CPUTIME_ID
	rusageThread   = 1 // RUSAGE_THREAD
)

func readThread() threadState {
	var usage syscall.Rusage
	if !hasFineCPUClock() || syscall.Getrusage(rusageThread, &usage) != nil {
		return threadState{}
	}
	return threadState{id: syscall.Gettid(), cpu: threadCPU(), blocks: int64(usage.Nvcsw)} //nolint:unconvert // int32 on 32-bit systems
}

func threadCPU() time.Duration {
	var now syscall.Timespec
	_, _, _ = syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, clockThreadCPU, uintptr(unsafe.Pointer(&now)), 0)
	return time.Duration(now.Nano())
}

// hasFineCPUClock reports whether the thread's clock moves between two readings.
// Some sandboxes advance it only once a tick, which would look like theft.
var hasFineCPUClock = sync.OnceValue(func() bool {
	const tries = 16
	moved := 0
	for range tries {
		if first := threadCPU(); threadCPU() > first {
			moved++
		}
	}
	return moved > tries/2
})
