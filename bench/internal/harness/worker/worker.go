// Package worker is the measured process's end of the engine: it takes orders
// for stretches of operations, times them, and replies. The library and the probe
// both run their benchmarks through it, so that the command treats them alike.
//
// The probe copies it into the standard library, so it imports only what testing may.
package worker

import (
	"bufio"
	"fmt"
	"os"
	"runtime"
	"time"
)

// A Worker obeys one command.
type Worker struct {
	Meter
	Order Order // the one being carried out

	orders  *bufio.Reader
	replies *os.File

	whole      Meter
	leadingIn  bool
	begun      bool
	collection time.Duration
}

// Connect returns the worker whose pipes are named in an environment variable, or
// nil if that is not set. It unsets it, so that no child takes itself for one.
func Connect(variable string) *Worker {
	var orders, replies uintptr
	if _, err := fmt.Sscan(os.Getenv(variable), &orders, &replies); err != nil {
		return nil
	}
	_ = os.Unsetenv(variable) // it cannot fail for a variable that is set
	return &Worker{orders: bufio.NewReader(orderReader(os.NewFile(orders, "orders"))), replies: os.NewFile(replies, "replies")}
}

// Tell sends a reply that needs no answer.
func (w *Worker) Tell(r Reply) {
	_, err := w.replies.Write(Encode(&r))
	check(err)
}

// Ask sends a reply and waits for the order that answers it.
func (w *Worker) Ask(r Reply) (o Order) {
	w.Tell(r)
	line, err := w.orders.ReadString('\n')
	check(err)
	check(Decode(line, &o))
	return o
}

// check ends a worker whose command has gone: there is nobody to tell.
func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "hotpath worker:", err)
		os.Exit(2)
	}
}

// Next sends a reply of kind Arrived or Timed, to which it adds the meter's
// reading, and returns how many operations to run next: zero to leave the
// benchmark. A lead-in is run like any stretch, but nothing is sent after it.
func (w *Worker) Next(r Reply) (ops int64) {
	r.Timing = w.Timing
	w.Reset()
	if w.leadingIn {
		w.leadingIn = false
		return w.Order.Ops
	}
	w.whole.Pause()
	r.Whole, r.Heap = max(w.whole.Net(), r.Net()), readHeap()
	r.Collection = w.collection
	w.Order, w.begun = w.Ask(r), false
	w.whole.Reset()
	w.whole.Resume()
	if w.leadingIn = w.Order.LeadIn > 0; w.leadingIn {
		return w.Order.LeadIn
	}
	return w.Order.Ops
}

// LeadingIn reports whether the operations now being run are untimed.
func (w *Worker) LeadingIn() bool { return w.leadingIn }

// Begin does what the order wants done where its operations begin, after any
// set-up. Only the first call for an order has an effect.
func (w *Worker) Begin() {
	if w.begun {
		return
	}
	w.begun = true
	if w.Order.Age > 0 {
		var collection Meter
		collection.Resume()
		runtime.GC()
		collection.Pause()
		w.collection = collection.Net()
	}
	if w.Order.Wait {
		w.Ask(Reply{Kind: Ready})
	}
	// After the wait, since a collection that is under way would finish unbilled on waking.
	ageHeap(w.Order.Age)
}
