package worker

import (
	"io"
	"os"
	"runtime"
	"sync"
	"syscall"
	"time"
	"unsafe"
)

const (
	clockProcessCPU = 2 // CLOCK_PROCESS_CPUTIME_ID
	rusageThread    = 1 // RUSAGE_THREAD
)

func readUsage() usage {
	var thread syscall.Rusage
	cpu := processCPU() // first, as it brings the thread's account up to date
	if !hasFineCPUClock() || syscall.Getrusage(rusageThread, &thread) != nil {
		return usage{}
	}
	return usage{
		cpu: cpu, threadCPU: time.Duration(thread.Utime.Nano() + thread.Stime.Nano()),
		thread: syscall.Gettid(), blocks: int64(thread.Nvcsw), //nolint:unconvert // int32 on 32-bit systems
	}
}

func processCPU() time.Duration {
	var now syscall.Timespec
	_, _, _ = syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, clockProcessCPU, uintptr(unsafe.Pointer(&now)), 0)
	return time.Duration(now.Nano())
}

// hasFineCPUClock reports whether the clock moves between two readings. Some
// sandboxes advance it only once a tick, which would look like theft.
var hasFineCPUClock = sync.OnceValue(func() bool {
	const tries = 16
	moved := 0
	for range tries {
		if first := processCPU(); processCPU() > first {
			moved++
		}
	}
	return moved > tries/2
})

// A frozenReader waits without telling the Go scheduler. With one processor the
// whole program then stands still: its collector neither works unbilled, nor
// takes the core from the worker whose turn it is.
type frozenReader struct{ *os.File }

func orderReader(f *os.File) io.Reader { return frozenReader{f} }

func (r frozenReader) Read(into []byte) (int, error) {
	if runtime.GOMAXPROCS(0) > 1 { // the others would spin, waiting to stop the world
		return r.File.Read(into)
	}
	for {
		n, _, errno := syscall.RawSyscall(syscall.SYS_READ, r.Fd(), uintptr(unsafe.Pointer(&into[0])), uintptr(len(into)))
		switch {
		case errno == syscall.EINTR:
		case errno != 0:
			return 0, errno
		case n == 0:
			return 0, io.EOF
		default:
			return int(n), nil
		}
	}
}
