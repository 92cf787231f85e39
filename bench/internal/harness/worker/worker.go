// Package worker is the measured process's end of the engine: it takes orders
// for batches of operations, times them, and replies. The library and the probe
// both run their benchmarks through it, so that the command treats them alike.
//
// The probe copies it into the standard library, so it imports only what testing may.
package worker

import (
	"bufio"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"time"
)

// A Worker obeys one command.
type Worker struct {
	Meter
	Order Order // the one being carried out

	orders  *bufio.Reader
	replies *os.File
	ballast []*byte

	whole     Meter
	queued    time.Duration
	warmingUp bool
	begun     bool
	heap      heapWatch
	activity  Activity
}

// Connect returns the worker whose pipes are named in an environment variable, or
// nil if that is not set. It unsets it, so that no child takes itself for one.
func Connect(variable string) *Worker {
	var orders, replies uintptr
	if _, err := fmt.Sscan(os.Getenv(variable), &orders, &replies); err != nil {
		return nil
	}
	_ = os.Unsetenv(variable) // it cannot fail for a variable that is set
	ballast, _ := strconv.Atoi(os.Getenv(EnvBallast))
	w := &Worker{orders: bufio.NewReader(orderReader(os.NewFile(orders, "orders"))), replies: os.NewFile(replies, "replies"), ballast: make([]*byte, ballast/8)}
	w.ExcludeHeap()
	return w
}

// ExcludeHeap leaves what is now on the heap out of Heap.Peak, as the harness's own.
func (w *Worker) ExcludeHeap() { w.heap.excluded = memStats().HeapInuse }

// Tell sends a reply that needs no answer.
func (w *Worker) Tell(r Reply) {
	_, err := w.replies.Write(Encode(r))
	check(err)
}

// Ask sends a reply and waits for the order that answers it.
func (w *Worker) Ask(r Reply) Order {
	w.Tell(r)
	line, err := w.orders.ReadString('\n')
	check(err)
	order, err := Decode[Order](line)
	check(err)
	return order
}

// check ends a worker whose command has gone: there is nobody to tell.
func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "hotpath worker:", err)
		os.Exit(2)
	}
}

// Enter asks whether to run a benchmark.
func (w *Worker) Enter(name string, place int) bool {
	order := w.Ask(Reply{Kind: Entering, Name: name, Place: place})
	if order.Verb == Omit {
		return false
	}
	w.start(order)
	return true
}

// Next sends a reply of kind Arrived or Ran, to which it adds what was measured,
// and returns how many operations to run next: zero to leave the benchmark. A
// warm-up is run like any batch, but nothing is sent after it.
func (w *Worker) Next(r Reply) (ops int64) {
	r.Timing = w.Timing
	w.Reset()
	if w.warmingUp {
		w.warmingUp = false
		return w.Order.Ops
	}
	w.heap.endLoop(w.Order.Purpose)
	w.whole.Pause()
	r.Whole, r.Queued, r.Procs = w.whole.Timing, max(0, queuedTime()-w.queued), runtime.GOMAXPROCS(0)
	r.Concurrent = w.Order.Purpose == Surveyed && w.activity.Concurrent(r.Timing)
	r.Heap = w.heap.end(w.Order.Purpose)
	w.start(w.Ask(r))
	if w.warmingUp {
		return w.Order.WarmUp
	}
	return w.Order.Ops
}

func (w *Worker) start(o Order) {
	w.Order, w.warmingUp, w.begun = o, o.WarmUp > 0, false
	w.heap.start(o.Purpose)
	w.Reset()
	w.queued = queuedTime()
	w.whole.Reset()
	w.whole.Resume()
}

// WarmingUp reports whether the operations now being run are untimed.
func (w *Worker) WarmingUp() bool { return w.warmingUp }

// Begin does what the order wants done where its operations begin, after any
// set-up. Only the first call for an order has an effect.
func (w *Worker) Begin() {
	if w.begun {
		return
	}
	w.begun = true
	w.heap.begin(w.Order)
	w.watchGoroutines()
}

// Restart forgets what the batch has done so far, which was set-up.
func (w *Worker) Restart() {
	w.Reset()
	w.watchGoroutines()
}

func (w *Worker) watchGoroutines() {
	if w.Order.Purpose == Surveyed {
		w.activity = WatchGoroutines()
	}
}
