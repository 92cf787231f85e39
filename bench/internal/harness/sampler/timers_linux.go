package sampler

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"
	"unsafe"
)

const (
	// densePeriod gives 2,400 samples in 0.2 s. It is a prime, so that it keeps
	// step with no tick of the kernel or the runtime.
	densePeriod = 83 * time.Microsecond
	// A signal costs up to 15 µs in a virtual machine, even to a thread that is
	// asleep, so only this many threads may get them that often.
	mostFollowed = 3
)

// timerSet send SIGPROF to threads, which the runtime records as it would
// its own. The kernel's CPU-time timers fire only on its tick, so these go by the
// monotonic clock, and also find threads asleep: the reader of the profile must
// leave those samples out.
type timerSet struct {
	period    time.Duration
	cpuBefore time.Duration // of the process

	mu               sync.Mutex
	threads          []threadTimer
	running, removed bool
}

type threadTimer struct {
	id        int
	timer     int32
	left      syscall.Timespec // until its next sample, while stopped
	cpuBefore time.Duration
}

// newTimers returns stopped timers, or nil if the kernel refuses them.
// With one processor they follow it from thread to thread. With more, every
// thread has one, and they share the same rate of signals.
func newTimers() *timerSet {
	t := &timerSet{period: densePeriod}
	threads := []int{syscall.Gettid()}
	if runtime.GOMAXPROCS(0) > 1 {
		startThreads()
		threads = threadIDs()
		t.period *= time.Duration(len(threads))
	}
	t.cpuBefore = processCPU()
	for _, id := range threads {
		t.add(id)
	}
	if len(t.threads) == 0 {
		return nil
	}
	go t.follow()
	return t
}

// follow gives a timer to each thread that it wakes on. It is due whenever the
// scheduler next runs, as that does when a processor has passed to another thread.
func (t *timerSet) follow() {
	for more := true; more; {
		time.Sleep(500 * time.Microsecond)
		t.mu.Lock()
		if more = !t.removed && len(t.threads) < mostFollowed; more {
			t.add(syscall.Gettid())
		}
		t.mu.Unlock()
	}
}

func (t *timerSet) add(id int) {
	if slices.ContainsFunc(t.threads, func(thread threadTimer) bool { return thread.id == id }) {
		return
	}
	const monotonic, toThread = 1, 4 // CLOCK_MONOTONIC, SIGEV_THREAD_ID
	event := struct {
		value                  uintptr
		signal, notify, thread int32
		_                      [48]byte // to the kernel's 64 bytes, at least
	}{signal: int32(syscall.SIGPROF), notify: toThread, thread: int32(id)}
	thread := threadTimer{id: id, left: syscall.NsecToTimespec(int64(t.period)), cpuBefore: threadCPU(id)}
	_, _, errno := syscall.RawSyscall(syscall.SYS_TIMER_CREATE, monotonic, uintptr(unsafe.Pointer(&event)), uintptr(unsafe.Pointer(&thread.timer)))
	if errno == 0 {
		t.set(&thread)
		t.threads = append(t.threads, thread)
	}
}

func threadIDs() (ids []int) {
	tasks, _ := os.ReadDir("/proc/self/task") // without them, the runtime's timers serve
	for _, task := range tasks {
		if id, err := strconv.Atoi(task.Name()); err == nil {
			ids = append(ids, id)
		}
	}
	return ids
}

// startThreads has the runtime start now the threads that it would
// otherwise start during the profile: goroutines move between threads, and
// holding one to its thread would change what a channel or a lock costs.
func startThreads() {
	const spare = 1 // for the profile's reader, which waits in a thread of its own
	var held, freed sync.WaitGroup
	held.Add(runtime.GOMAXPROCS(0) + spare)
	for range runtime.GOMAXPROCS(0) + spare {
		freed.Go(func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			held.Done()
			held.Wait()
		})
	}
	freed.Wait()
}

// run starts or stops the timers.
func (t *timerSet) run(on bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.running = on
	for i := range t.threads {
		t.set(&t.threads[i])
	}
}

// set lets a timer go on from where it stopped, or a section shorter than the
// period would never be sampled.
func (t *timerSet) set(thread *threadTimer) {
	var setting, previous struct{ period, left syscall.Timespec }
	if t.running {
		setting.period, setting.left = syscall.NsecToTimespec(int64(t.period)), thread.left
	}
	_, _, _ = syscall.RawSyscall6(syscall.SYS_TIMER_SETTIME, uintptr(thread.timer), 0, uintptr(unsafe.Pointer(&setting)), uintptr(unsafe.Pointer(&previous)), 0, 0)
	if previous.left.Nano() > 0 { // zero would leave it stopped
		thread.left = previous.left
	}
}

// remove deletes the timers, and returns the share of the process's CPU time
// that went to threads without one.
func (t *timerSet) remove() (unsampled float64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.removed = true
	var sampled time.Duration
	for _, thread := range t.threads {
		_, _, _ = syscall.RawSyscall(syscall.SYS_TIMER_DELETE, uintptr(thread.timer), 0, 0)
		sampled += max(0, threadCPU(thread.id)-thread.cpuBefore) // it may have ended
	}
	return max(0, 1-float64(sampled)/float64(max(1, processCPU()-t.cpuBefore)))
}

func threadCPU(id int) time.Duration {
	const schedulerClockOfThread = 6 // as pthread_getcpuclockid builds it
	return readClock(^id<<3 | schedulerClockOfThread)
}

func processCPU() time.Duration {
	const processCPU = 2 // CLOCK_PROCESS_CPUTIME_ID
	return readClock(processCPU)
}

// queuedTime returns how long the threads have waited for a core.
func queuedTime() (total time.Duration) {
	for _, id := range threadIDs() {
		var running, queued time.Duration
		text, _ := os.ReadFile(fmt.Sprintf("/proc/self/task/%d/schedstat", id))
		if _, err := fmt.Sscan(string(text), &running, &queued); err == nil {
			total += queued
		}
	}
	return total
}

func readClock(id int) time.Duration {
	var now syscall.Timespec
	_, _, _ = syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, uintptr(id), uintptr(unsafe.Pointer(&now)), 0)
	return time.Duration(now.Nano())
}
