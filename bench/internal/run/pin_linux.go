package run

import (
	"fmt"
	"os"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"example.com/hotpath/bench/internal/harness/worker"
)

// kernelTurn is the slice that processes on a shared core ask for. The kernel's own
// is some milliseconds, in which the machine's pace changes more.
const kernelTurn = 300 * time.Microsecond

// currentCore returns the core that we run on. We are about to sleep, so it is as
// free as any, and another hotpath on the machine is likely to have another.
func currentCore() int {
	var core uint32
	_, _, _ = unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&core)), 0, 0) // failing that, core 0
	return int(core)
}

// pin binds every thread of a process to one core. Threads that it starts later
// inherit that. One that has ended meanwhile is no matter.
func pin(pid, core int, shortTurns bool) {
	var cores unix.CPUSet
	cores.Set(core)
	threads, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		if unix.SchedSetaffinity(id, &cores) == nil && shortTurns {
			setTurn(id, kernelTurn)
		}
	}
}

// beatTime wakes on a core at every kernelTurn, until stop is called. Most kernels
// end a slice only when something makes them look, and their own tick is 1 to 10 ms.
func beatTime(core int) (stop func()) {
	var stopped atomic.Bool
	var beating sync.WaitGroup
	beating.Go(func() {
		// The thread must outlive this, since children die with the thread that started them.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		var all, one unix.CPUSet
		if one.Set(core); unix.SchedGetaffinity(0, &all) != nil || unix.SchedSetaffinity(0, &one) != nil {
			return
		}
		setTurn(0, kernelTurn/4) // a shorter slice than the running thread's may preempt it
		for nap := unix.NsecToTimespec(int64(kernelTurn)); !stopped.Load(); {
			_ = unix.Nanosleep(&nap, nil)
		}
		setTurn(0, 0)
		_ = unix.SchedSetaffinity(0, &all) // it has just had them
	})
	return func() { stopped.Store(true); beating.Wait() }
}

// setTurn asks for a thread's slice, zero for the default, and reports whether the kernel took it.
func setTurn(thread int, turn time.Duration) bool {
	attr, err := unix.SchedGetAttr(thread, 0)
	if err != nil {
		return false
	}
	if attr.Runtime = uint64(turn); unix.SchedSetAttr(thread, attr, 0) != nil {
		return false
	}
	attr, err = unix.SchedGetAttr(thread, 0)
	return err == nil && attr.Runtime == uint64(turn)
}

// canShareCore tries on a thread of our own all that sharing a core takes.
var canShareCore = sync.OnceValue(func() bool {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer setTurn(0, 0)
	var cores unix.CPUSet
	return worker.HasCPUClock() && unix.SchedGetaffinity(0, &cores) == nil && unix.SchedSetaffinity(0, &cores) == nil && setTurn(0, kernelTurn)
})
