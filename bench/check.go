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
	// that are right only while their state is fresh.
	recheckTime = 50 * time.Millisecond
	// A sweep keeps the inputs that were checked in this time, if they are enough.
	spareTime        = time.Second
	fewestKeptInputs = 4
)

// A checker holds variants to the first of them.
type checker[In, Out any] struct {
	*Comparison[In, Out]
	variants []Variant[In, Out]
	runs     []func(In) Out
	current  atomic.Int32 // the variant being called

	// Variants that work in place may return nothing worth comparing. Until the
	// baseline's results differ, what the variants leave in their copies counts.
	firstResult uint64
	resultsVary bool
	copiesErr   error
}

func (c *Comparison[In, Out]) newChecker(variants []Variant[In, Out]) *checker[In, Out] {
	k := &checker[In, Out]{Comparison: c, variants: variants}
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
	// The second pass is at least long enough for every variant to have gone first.
	more := func(n int) bool {
		return n < len(inputs)+max(len(inputs), len(k.variants)) && time.Since(start) < recheckTime
	}
	for n := 0; n < len(inputs) || more(n); n++ {
		// Stopping only at a power of two makes the count much the same in every run.
		if spare && n >= fewestKeptInputs && n < len(inputs) && n&(n-1) == 0 && time.Since(start) > spareTime {
			inputs = inputs[:n]
			break
		}
		i := n % len(inputs)
		calls, err := k.callAll(inputs[i], n%len(k.variants))
		if err == nil {
			err = k.compareResults(inputs[i], calls)
		}
		if err != nil {
			return nil, k.onInput(inputs, i, err)
		}
		if err := k.compareCopies(calls, n == 0); err != nil && k.copiesErr == nil {
			k.copiesErr = k.onInput(inputs, i, err)
		}
	}
	var nothing Out
	const enoughToTell = 8 // inputs, to call a result that is not zero a constant
	if !k.resultsVary && (k.firstResult == inspect.Glance(nothing) || len(inputs) >= enoughToTell) {
		return inputs, k.copiesErr
	}
	return inputs, nil
}

// A call is what one variant made of an input.
type call[In, Out any] struct {
	in     In // its own copy, if copies are made
	out    Out
	digest uint64 // of out, as it was returned
}

// callAll calls every variant, starting with the given one. If they shared a
// buffer and the baseline always went first, a rival could live off its answer.
func (k *checker[In, Out]) callAll(in In, first int) (calls []call[In, Out], err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s panics: %v\n%s", k.variants[k.current.Load()].Name, cause, panicFrames())
		}
	}()
	calls = make([]call[In, Out], len(k.variants))
	for turn := range calls {
		i := (first + turn) % len(calls)
		k.current.Store(int32(i))
		c := &calls[i]
		if k.Copy != nil {
			c.in = k.Copy(c.in, in)
		} else {
			c.in = in
		}
		c.out = k.runs[i](c.in)
		c.digest = inspect.Glance(c.out)
	}
	return calls, nil
}

func (k *checker[In, Out]) compareResults(in In, calls []call[In, Out]) error {
	for i, c := range calls {
		// Two results in one buffer would always look equal.
		if v := k.variants[i]; !v.Reference && inspect.Glance(c.out) != c.digest {
			return fmt.Errorf("another variant overwrote the result of %s: give each memory of its own", v.Name)
		}
	}
	for i, c := range calls[1:] {
		if v := k.variants[i+1]; !v.Reference && !k.equal(in, calls[0].out, c.out) {
			return k.disagreement(v.Name, "gives", calls[0].out, c.out)
		}
	}
	return nil
}

// compareCopies returns the first difference between the variants' copies of an
// input, for as long as that may matter.
func (k *checker[In, Out]) compareCopies(calls []call[In, Out], isFirst bool) error {
	if isFirst {
		k.firstResult = calls[0].digest
	}
	k.resultsVary = k.resultsVary || calls[0].digest != k.firstResult
	if k.Copy == nil || k.Equal != nil || k.resultsVary {
		return nil
	}
	for i, c := range calls[1:] {
		if v := k.variants[i+1]; !v.Reference && !reflect.DeepEqual(calls[0].in, c.in) {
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
