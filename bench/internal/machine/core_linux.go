//go:build !portable

package machine

import (
	"fmt"
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"example.com/hotpath/bench/internal/harness/worker"
	"example.com/hotpath/bench/internal/machine/canary"
)

// A Core is where the calling goroutine runs, with the processes that it times. A nil
// Core leaves all that to the system, and gives no readings.
type Core struct {
	allowed unix.CPUSet
	id      int
	tried   int             // the core that was last looked at as a better one
	bound   map[int]binding // by process
}

// A binding is the threads of a process that are kept on a core.
type binding struct {
	core    int
	threads []int
	links   uint64 // of the folder that lists its threads, which counts them
}

// Claim keeps the calling goroutine on the core that it has, until Release. It must
// start no process meanwhile. The result is nil if the system refuses.
func Claim() *Core {
	runtime.LockOSThread()
	var id uint32
	_, _, _ = unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&id)), 0, 0) // failing that, core 0
	c := &Core{id: int(id), tried: int(id), bound: map[int]binding{}}
	if unix.SchedGetaffinity(0, &c.allowed) != nil || bind(0, c.id) != nil {
		runtime.UnlockOSThread()
		return nil
	}
	setSlice(100 * time.Microsecond) // since Linux 6.12, a thread with a short slice runs as soon as it wakes
	return c
}

// Release lets the goroutine and the processes run anywhere again.
func (c *Core) Release() {
	if c == nil {
		return
	}
	for _, b := range c.bound {
		for _, thread := range b.threads {
			_ = unix.SchedSetaffinity(thread, &c.allowed) // it may have ended
		}
	}
	setSlice(0)
	_ = unix.SchedSetaffinity(0, &c.allowed) // it has just had them
	runtime.UnlockOSThread()
}

// Choose moves to another core, if this one is disturbed and that one is not.
func (c *Core) Choose() (moved bool) {
	const mostCores = 1024 // in a CPUSet
	if c == nil || c.allowed.Count() == 1 || !canary.ReadAfterWaking().Disturbed() {
		return false
	}
	c.tried = (c.tried + 1) % mostCores
	for c.tried == c.id || !c.allowed.IsSet(c.tried) {
		c.tried = (c.tried + 1) % mostCores
	}
	if bind(0, c.tried) == nil && !canary.ReadAfterWaking().Disturbed() {
		c.id = c.tried
		return true
	}
	_ = bind(0, c.id) // it has been there
	return false
}

// Watch keeps a process on the core, with any threads that it has started, and appends
// a reading. The runtime's monitor stays free, as it is under go test.
func (c *Core) Watch(pid int, readings []canary.Reading) []canary.Reading {
	if c == nil {
		return readings
	}
	var folder unix.Stat_t
	_ = unix.Stat(fmt.Sprintf("/proc/%d/task", pid), &folder)                               // it may have ended, as may any thread
	if b, links := c.bound[pid], uint64(folder.Nlink); b.core != c.id || b.links != links { //nolint:unconvert // narrower on some systems
		_, threads := worker.Threads(pid)
		for _, thread := range threads {
			_ = bind(thread, c.id)
		}
		c.bound[pid] = binding{c.id, threads, links}
	}
	return append(readings, canary.ReadAfterWaking())
}

// Halt stops a process that is being watched, at once. A signal to the whole process
// would wait until its main thread got the core.
func (c *Core) Halt(pid int) {
	if c == nil {
		return
	}
	for _, thread := range c.bound[pid].threads {
		_ = unix.Tgkill(pid, thread, unix.SIGSTOP)
	}
}

func bind(thread, core int) error {
	var set unix.CPUSet
	set.Set(core)
	return unix.SchedSetaffinity(thread, &set)
}

// setSlice asks for the calling thread's time slice: zero for the default.
func setSlice(slice time.Duration) {
	if attr, err := unix.SchedGetAttr(0, 0); err == nil {
		attr.Runtime = uint64(slice)
		_ = unix.SchedSetAttr(0, attr, 0) // without it, readings are only further apart
	}
}
