package worker

import (
	"slices"
	"sync"
	"syscall"
	"time"
	"unsafe"
)

// On Windows both time.Now and a process's times move in steps of up to 16 ms.
var (
	kernel32         = syscall.NewLazyDLL("kernel32.dll")
	counter          = kernel32.NewProc("QueryPerformanceCounter")
	counterFrequency = kernel32.NewProc("QueryPerformanceFrequency")
	processCycles    = kernel32.NewProc("QueryProcessCycleTime")
	threadCycles     = kernel32.NewProc("QueryThreadCycleTime")
)

// The handles by which a process and a thread name themselves.
const thisProcess, thisThread = ^uintptr(0), ^uintptr(1)

// These use SyscallN, as a LazyProc's Call would allocate in the timed code.

func query(p *syscall.LazyProc) (value int64) {
	_, _, _ = syscall.SyscallN(p.Addr(), uintptr(unsafe.Pointer(&value)))
	return value
}

func cycles(p *syscall.LazyProc, handle uintptr) (value int64) {
	_, _, _ = syscall.SyscallN(p.Addr(), handle, uintptr(unsafe.Pointer(&value)))
	return value
}

var epoch, tickLength = query(counter), float64(time.Second) / float64(query(counterFrequency))

func wallClock() time.Duration { return time.Duration(float64(query(counter)-epoch) * tickLength) }

func processCPU() time.Duration {
	return time.Duration(float64(cycles(processCycles, thisProcess)) / cycleRate())
}

// cycleRate returns the cycles in a nanosecond. They are those of the time-stamp counter,
// whose rate is fixed. The median try is neither interrupted nor moved to another thread.
var cycleRate = sync.OnceValue(func() float64 {
	rates := make([]float64, 9)
	for i := range rates {
		start, before := wallClock(), cycles(threadCycles, thisThread)
		for wallClock() < start+200*time.Microsecond {
		}
		rates[i] = float64(cycles(threadCycles, thisThread)-before) / float64(wallClock()-start)
	}
	slices.Sort(rates)
	return rates[len(rates)/2]
})
