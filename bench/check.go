package bench

import (
	"errors"
	"fmt"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"example.com/hotpath/bench/internal/harness/inspect"
)

const (
	// recheckTime bounds the second pass over the inputs, which catches variants
	// that are right only while their state is fresh. Such a fault rarely waits
	// for one input, so a slow pool need not be paid for twice.
	recheckTime = 100 * time.Millisecond
	// A sweep keeps the inputs that were checked in this time, if they are enough.
	spareTime        = time.Second
	fewestKeptInputs = 4
)

// A checker holds variants to the first of them.
type checker[In, Out any] struct {
	*Comparison[In, Out]
	variants []Variant[In, Out]
	runs     []func(In) Out
	calls    []call[In, Out] // of the input being checked
	current  atomic.Int32    // the variant being called

	recheckTime time.Duration
	// rechecked counts the inputs of the second pass. Whoever reports the check
	// must say so if they are not all.
	rechecked int

	// Variants that work in place may return nothing worth comparing. Until the
	// baseline's results differ, what the variants leave in their copies counts.
	started     bool
	firstResult uint64
	resultsVary bool
	copiesErr   error
}

func (c *Comparison[In, Out]) newChecker(variants []Variant[In, Out]) *checker[In, Out] {
	k := &checker[In, Out]{Comparison: c, variants: variants, calls: make([]call[In, Out], len(variants)), recheckTime: recheckTime}
	for _, v := range variants {
		k.runs = append(k.runs, v.instance())
	}
	return k
}

// watch tells now and then which variant is being called, so that a hang has a name.
func (k *checker[In, Out]) watch(running func(impl string)) (stop func()) {
	quit := make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for ticks := time.Tick(200 * time.Millisecond); len(k.variants) > 0; {
			select {
			case <-ticks:
				running(k.variants[k.current.Load()].Name)
			case <-quit:
				return
			}
		}
	})
	return func() { close(quit); watcher.Wait() }
}

// check returns the inputs that passed: all, unless they are spare and slow. Its
// error shows an input on which the variants differ, or on which one panics or
// breaks the rules of the comparison.
func (k *checker[In, Out]) check(inputs []In, spare bool) ([]In, error) {
	if len(k.variants) == 0 {
		return inputs, nil
	}
	before := inspect.Hash(inputs)
	kept, err := k.checkInputs(inputs, spare)
	switch {
	case inspect.Hash(inputs) == before:
		return kept, err
	case k.Copy != nil:
		return nil, errors.New("a variant changed an input in spite of Comparison.Copy: make the copy a deep one")
	default:
		return nil, errors.New("a variant changes its input, so later calls would do other work: set Comparison.Copy")
	}
}

func (k *checker[In, Out]) checkInputs(inputs []In, spare bool) ([]In, error) {
	start := time.Now()
	for i := 0; i < len(inputs); i++ {
		// Stopping only at a power of two makes the count much the same in every run.
		if spare && i >= fewestKeptInputs && i&(i-1) == 0 && time.Since(start) > spareTime {
			inputs = inputs[:i]
			break
		}
		if err := k.checkInput(inputs, i, i); err != nil {
			return nil, err
		}
	}
	if err := k.recheck(inputs); err != nil {
		return nil, err
	}
	var nothing Out
	const enoughToTell = 8 // inputs, to call a result that is not zero a constant
	if !k.resultsVary && (k.firstResult == inspect.Glance(&nothing) || len(inputs) >= enoughToTell) {
		return inputs, k.copiesErr
	}
	return inputs, nil
}

// recheck is the second pass. However slow the calls, it takes one input; given
// time, it goes on until every variant has gone first.
func (k *checker[In, Out]) recheck(inputs []In) error {
	start := time.Now()
	for n := 0; n < max(len(inputs), len(k.variants)) && (n == 0 || time.Since(start) < k.recheckTime); n++ {
		// On each input, another variant goes first than did before.
		if err := k.checkInput(inputs, n%len(inputs), n+1); err != nil {
			return fmt.Errorf("in the second pass (is state kept from earlier calls?), %w", err)
		}
		k.rechecked = min(n+1, len(inputs))
	}
	return nil
}

func (k *checker[In, Out]) checkInput(inputs []In, i, turn int) error {
	err := k.callAll(inputs[i], turn%len(k.variants))
	if err == nil {
		err = k.compareResults(inputs[i])
	}
	if err != nil {
		return k.onInput(inputs, i, err)
	}
	if !k.started {
		k.started, k.firstResult = true, k.calls[0].digest
	}
	k.resultsVary = k.resultsVary || k.calls[0].digest != k.firstResult
	// Only the first difference is shown, and putting one into words is slow.
	if k.Copy != nil && k.Equal == nil && !k.resultsVary && k.copiesErr == nil {
		if err := k.compareCopies(); err != nil {
			k.copiesErr = k.onInput(inputs, i, err)
		}
	}
	return nil
}

// A call is what one variant made of an input.
type call[In, Out any] struct {
	in     In // its own copy, if copies are made
	out    Out
	digest uint64 // of out, as it was returned
}

// callAll calls every variant, starting with the given one. If they shared a
// buffer and the baseline always went first, a rival could live off its answer.
func (k *checker[In, Out]) callAll(in In, first int) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			impl := k.variants[k.current.Load()].Name
			err = &variantError{symptom{impl, "panics"}, fmt.Sprintf("%s panics: %v\n%s", impl, cause, panicFrames())}
		}
	}()
	for turn := range k.calls {
		i := (first + turn) % len(k.calls)
		k.current.Store(int32(i))
		c := &k.calls[i]
		if k.Copy != nil {
			c.in = k.Copy(*new(In), in) // afresh, as a result may lie in the last copy
		} else {
			c.in = in
		}
		c.out = k.runs[i](c.in)
		c.digest = inspect.Glance(&c.out)
	}
	return nil
}

func (k *checker[In, Out]) compareResults(in In) error {
	calls := k.calls
	for i := range calls {
		// Two results in one buffer would always look equal.
		if v, c := &k.variants[i], &calls[i]; !v.Reference && inspect.Glance(&c.out) != c.digest {
			return fmt.Errorf("another variant overwrote the result of %s: give each memory of its own", v.Name)
		}
	}
	for i, c := range calls[1:] {
		if v := &k.variants[i+1]; !v.Reference && !k.equal(in, calls[0].out, c.out) {
			return k.disagreement(v.Name, "gives", calls[0].out, c.out)
		}
	}
	return nil
}

// compareCopies returns the first difference between the variants' copies of an input.
func (k *checker[In, Out]) compareCopies() error {
	calls := k.calls
	for i, c := range calls[1:] {
		if v := &k.variants[i+1]; !v.Reference && !reflect.DeepEqual(calls[0].in, c.in) {
			return fmt.Errorf("%w\nthe result is always the same, so the changed inputs are compared: set Comparison.Equal if they may differ",
				k.disagreement(v.Name, "leaves", calls[0].in, c.in))
		}
	}
	return nil
}

func (k *checker[In, Out]) equal(in In, want, got Out) bool {
	if k.Equal != nil {
		return k.Equal(in, want, got)
	}
	return reflect.DeepEqual(want, got)
}
