//go:build !portable

package machine

import (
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
	tried   int         // the core that was last looked at as a better one
	bound   map[int]int // process to core
}

// Claim keeps the calling goroutine on the core that it has, until Release. It must
// start no process meanwhile. The result is nil if the system refuses.
func Claim() *Core {
	runtime.LockOSThread()
	var id uint32
	_, _, _ = unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&id)), 0, 0) // failing that, core 0
	c := &Core{id: int(id), tried: int(id), bound: map[int]int{}}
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
	for pid := range c.bound {
		_, threads := worker.Threads(pid)
		for _, thread := range threads {
			_ = unix.SchedSetaffinity(thread, &c.allowed) // it may have ended
		}
	}
	setSlice(0)
	_ = unix.SchedSetaffinity(0, &c.allowed) // it has just had them
	runtime.UnlockOSThread()
}

// Offer binds a process to the core, after moving to another if this one is
// disturbed and that is not. The runtime's monitor stays free, as under go test.
func (c *Core) Offer(pid int) {
	if c == nil {
		return
	}
	if c.allowed.Count() > 1 && canary.Read().Disturbed() {
		c.tryAnother()
	}
	if at, ok := c.bound[pid]; ok && at == c.id {
		return
	}
	c.bound[pid] = c.id
	_, threads := worker.Threads(pid)
	for _, thread := range threads {
		_ = bind(thread, c.id) // it may have ended
	}
}

func (c *Core) tryAnother() {
	const mostCores = 1024 // in a CPUSet
	c.tried = (c.tried + 1) % mostCores
	for c.tried == c.id || !c.allowed.IsSet(c.tried) {
		c.tried = (c.tried + 1) % mostCores
	}
	if bind(0, c.tried) == nil && !canary.Read().Disturbed() {
		c.id = c.tried
	}
	_ = bind(0, c.id) // it has been there
}

// Read appends a reading of the core.
func (c *Core) Read(readings []canary.Reading) []canary.Reading {
	if c == nil {
		return readings
	}
	return append(readings, canary.Read())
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
