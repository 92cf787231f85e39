package bench

import (
	"errors"
	"slices"
	"time"
)

const (
	// shrinkTime is how long someone whose benchmark has failed is kept waiting.
	shrinkTime = 3 * time.Second
	// Each size gets at least so many inputs, or more if the fault was rare.
	fewestShrinkInputs = 256
)

// A finding is a size at which a fault shows.
type finding[In any] struct {
	source[In]
	err        error
	exhaustive bool // every smaller size was tried
}

// A shrinker looks for the smallest size of a sweep at which a fault shows.
type shrinker[In, Out any] struct {
	*Comparison[In, Out]
	settings settings
	listed   []source[In]
	symptom  symptom
	inputs   int // to try at each size
	deadline <-chan time.Time

	best      finding[In]
	passed    map[int]bool
	outOfTime bool
}

// shrink returns nil unless err is a variant's fault on an input of a sweep.
func (c *Comparison[In, Out]) shrink(err error, failed source[In], s settings) *finding[In] {
	fault, isFault := errors.AsType[*variantError](err)
	input, hasInput := errors.AsType[*inputError](err)
	if !isFault || !hasInput || failed.generate == nil {
		return nil
	}
	k := shrinker[In, Out]{
		Comparison: c, settings: s, listed: selectSources(c.Workloads, s), symptom: fault.symptom,
		inputs: max(fewestShrinkInputs, 8*(input.index+1)), deadline: time.After(shrinkTime),
		best: finding[In]{source: failed, err: err}, passed: map[int]bool{},
	}
	// Doubling and then halving soon finds a fault that begins at some size.
	low := 0
	for size := 1; size < k.best.size && !k.shows(size); size *= 2 {
		low = size
	}
	for k.best.size-low > 1 && !k.outOfTime {
		if middle := low + (k.best.size-low)/2; !k.shows(middle) {
			low = middle
		}
	}
	// One that comes and goes, as with the remainder after whole vectors, takes a scan.
	for size := 1; size < k.best.size && !k.outOfTime; size++ {
		k.shows(size)
	}
	k.best.exhaustive = !k.outOfTime
	return &k.best
}

// shows reports whether the same fault shows at a size, which is then the best.
// A generator need not cope with less than it lists, so it may panic or never return.
func (k *shrinker[In, Out]) shows(size int) bool {
	at, ok := sourceAt(k.listed, k.best.sweep(), size)
	if !ok || k.passed[size] || k.outOfTime {
		return false
	}
	at.most = k.inputs
	result := make(chan error, 1)
	go func() {
		var err error
		defer func() { _ = recover(); result <- err }()
		inputs, _ := at.inputs(k.settings) // a sweep always has some
		variants, _ := k.admit(inputs)
		_, err = k.newChecker(variants).check(inputs, false)
	}()
	select {
	case err := <-result:
		if fault, ok := errors.AsType[*variantError](err); ok && fault.symptom == k.symptom {
			k.best = finding[In]{source: at, err: err}
			return true
		}
		k.passed[size] = true
	case <-k.deadline:
		k.outOfTime = true
	}
	return false
}

// atSize returns each of the listed sweeps at one size, as a command to repeat a fault asks.
func atSize[In any](listed []source[In], size int) (selected []source[In]) {
	for _, s := range listed {
		found, ok := sourceAt(listed, s.sweep(), size)
		if ok && !slices.ContainsFunc(selected, func(other source[In]) bool { return other.sweep() == s.sweep() }) {
			selected = append(selected, found)
		}
	}
	return selected
}
