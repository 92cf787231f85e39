//go:build !portable

package worker

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"strconv"
	"sync"
	"syscall"
	"time"
	"unsafe"
)

const (
	clockProcessCPU = 2 // CLOCK_PROCESS_CPUTIME_ID
	rusageThread    = 1 // RUSAGE_THREAD
)

func readClock(id int) time.Duration {
	var now syscall.Timespec
	_, _, _ = syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, uintptr(id), uintptr(unsafe.Pointer(&now)), 0)
	return time.Duration(now.Nano())
}

func processCPU() time.Duration { return readClock(clockProcessCPU) }

// systemUsage leaves out the runtime's monitor, which under go test runs on another
// core and costs the benchmark nothing.
func systemUsage() usage {
	var thread syscall.Rusage
	cpu := processCPU() - readClock(monitorClock()) // first, as it brings the thread's account up to date
	_ = syscall.Getrusage(rusageThread, &thread)    // both arguments are valid
	return usage{
		cpu: cpu, threadCPU: time.Duration(thread.Utime.Nano() + thread.Stime.Nano()),
		thread: syscall.Gettid(), blocks: int64(thread.Nvcsw), //nolint:unconvert // int32 on 32-bit systems
	}
}

var monitorClock = sync.OnceValue(func() int {
	const perThread, noClock = 6, 1 << 20 // as in pthread_getcpuclockid; one that reads zero
	if monitor, _ := Threads(os.Getpid()); monitor != 0 {
		return ^monitor<<3 | perThread
	}
	return noClock
})

// Threads returns the thread of a Go process that runs the runtime's monitor, which
// is the first that it starts, and all the others.
func Threads(pid int) (monitor int, others []int) {
	folder, err := os.Open(fmt.Sprintf("/proc/%d/task", pid))
	if err != nil {
		return 0, nil
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(0) // unsorted, and so by age
	for i, name := range names {
		if id, _ := strconv.Atoi(name); i == 1 {
			monitor = id
		} else {
			others = append(others, id)
		}
	}
	return monitor, others
}

// queuedTime returns how long the calling thread has waited for a core.
func queuedTime() (queued time.Duration) {
	var running time.Duration
	text, _ := os.ReadFile("/proc/thread-self/schedstat")
	_, _ = fmt.Sscan(string(text), &running, &queued) // zero where the kernel keeps no such count
	return queued
}

// A rawReader waits without telling the Go scheduler, which would hand the work to a
// new thread that the command has not bound to its core.
type rawReader struct{ *os.File }

func orderReader(f *os.File) io.Reader { return rawReader{f} }

func (r rawReader) Read(into []byte) (int, error) {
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
