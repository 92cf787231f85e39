package bench

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"path"
	"slices"

	"example.com/hotpath/bench/internal/harness/inspect"
)

// A Workload is a source of inputs, made by [Sizes], [Pool] or [File]. It builds
// them only when selected, and gives the same ones for the same seed.
//
// List the most realistic workload first: the first that is not a sweep of sizes
// speaks for the comparison in the report, and is the one profiled.
type Workload[In any] struct {
	name     string
	about    string
	fullOnly bool

	generate func(*rand.Rand, int) In
	sizes    []int
	count    int

	pool func(*rand.Rand) []In
	read func(path string) ([]In, error)
}

// A sweep cycles through many inputs of each size, because a branch predictor
// learns thousands by heart, but stops before they crowd out the cache.
const (
	maxSweepInputs = 1 << 15
	maxSweepBytes  = 4 << 20
)

// Sizes is a sweep, with a table for each size, named like "size=64". Each has
// up to 32,768 different inputs, or as many as fit in 4 MiB and can be checked
// in a second or two.
//
// The generator must take all its randomness from r, and accept any size between
// those listed: `hotpath bench --full` measures there to narrow a crossover.
func Sizes[In any](generate func(r *rand.Rand, size int) In, sizes ...int) Workload[In] {
	return Workload[In]{generate: generate, sizes: sizes}
}

// Pool is a set of inputs, named like "input=typical". Where a call is short,
// give it so many different inputs that doubling them changes nothing: a branch
// predictor can learn 4,096. The function must take all its randomness from r,
// which depends only on the seed and the name. Every measuring process calls it.
func Pool[In any](name string, inputs func(r *rand.Rand) []In) Workload[In] {
	return Workload[In]{name: name, pool: inputs}
}

// File lets `hotpath bench --input FILE` take the place of the comparison's
// other workloads, under the name "input=file". Otherwise it is left out.
func File[In any](read func(path string) ([]In, error)) Workload[In] {
	return Workload[In]{name: "file", read: read}
}

// Named gives a sweep a name, as in "input=sorted/size=64", to tell it from
// another. Sweeps of one name form one curve.
func (w Workload[In]) Named(name string) Workload[In] {
	w.name = name
	return w
}

// About explains the workload to the reader of a report, in a line. That of a
// sweep should say what the size counts.
func (w Workload[In]) About(text string) Workload[In] {
	w.about = text
	return w
}

// Count fixes how many inputs a sweep has at each size, for when they are slow
// to make or to run.
func (w Workload[In]) Count(inputs int) Workload[In] {
	w.count = inputs
	return w
}

// FullOnly keeps a slow workload for `hotpath bench --full`.
func (w Workload[In]) FullOnly() Workload[In] {
	w.fullOnly = true
	return w
}

// A source is a workload at one size: the inputs of one table.
type source[In any] struct {
	Workload[In]
	size int // zero outside a sweep
	most int // if not zero, a sweep makes no more than its first so many inputs
}

// sweep returns the source's name without its size.
func (s source[In]) sweep() string {
	if s.name == "" {
		return ""
	}
	return "input=" + s.name
}

func (s source[In]) String() string {
	if s.size == 0 {
		return s.sweep()
	}
	return path.Join(s.sweep(), fmt.Sprint("size=", s.size))
}

func (w Workload[In]) sources() []source[In] {
	if w.generate == nil {
		return []source[In]{{Workload: w}}
	}
	all := make([]source[In], len(w.sizes))
	for i, size := range w.sizes {
		all[i] = source[In]{Workload: w, size: size}
	}
	return all
}

// selectSources returns the sources that a run with these settings measures.
func selectSources[In any](workloads []Workload[In], s settings) []source[In] {
	var selected []source[In]
	for _, w := range workloads {
		if (w.read != nil) == (s.input != "") && (s.full || !w.fullOnly) {
			selected = append(selected, w.sources()...)
		}
	}
	if s.size > 0 {
		return atSize(selected, s.size)
	}
	return selected
}

// sourceAt returns a sweep's source at any size, listed or not. Of the workloads
// that form the sweep it takes the one that lists the next size up, as that one
// is known to cope.
func sourceAt[In any](listed []source[In], sweep string, size int) (found source[In], ok bool) {
	for _, s := range listed {
		if s.sweep() == sweep && s.size >= size && (s.size == 0) == (size == 0) && (!ok || s.size < found.size) {
			found, ok = s, true
		}
	}
	found.size = size
	return found, ok
}

func (s source[In]) inputs(settings settings) (inputs []In, err error) {
	name := fnv.New64a()
	_, _ = name.Write([]byte(s.String())) // a hash never fails
	random := rand.NewPCG(settings.seed, name.Sum64())
	switch {
	case s.read != nil:
		inputs, err = s.read(settings.input)
	case s.pool != nil:
		inputs = s.pool(rand.New(random))
	default:
		inputs = s.generateInputs(random)
	}
	if err == nil && len(inputs) == 0 {
		err = fmt.Errorf("workload %s has no inputs", s)
	}
	return inputs, err
}

// hasSpareInputs reports whether the number of inputs is ours to choose.
func (s source[In]) hasSpareInputs() bool { return s.generate != nil && s.count == 0 }

func (s source[In]) generateInputs(random *rand.PCG) []In {
	r, unused := rand.New(random), *random
	inputs := []In{s.generate(r, s.size)}
	count := s.count
	if count == 0 {
		count = 1
		if first := inspect.Size(inputs); first < maxSweepBytes {
			// The second input's own size leaves out what all of them share.
			inputs = append(inputs, s.generate(r, s.size))
			if *random == unused && inspect.Hash(inputs[0]) == inspect.Hash(inputs[1]) {
				return inputs[:1] // all would be the same
			}
			count = min(maxSweepInputs, maxSweepBytes/max(1, inspect.Size(inputs)-first))
		}
	}
	for len(inputs) < count && (s.most == 0 || len(inputs) < s.most) {
		inputs = append(inputs, s.generate(r, s.size))
	}
	return inputs
}

func validateWorkloads[In any](workloads []Workload[In]) error {
	if len(workloads) == 0 {
		return errors.New("the comparison has no workloads")
	}
	names := map[string]bool{}
	for _, w := range workloads {
		switch {
		case w.generate == nil && w.pool == nil && w.read == nil:
			return errors.New("a workload has no function: make it with Sizes, Pool or File")
		case w.generate != nil && (len(w.sizes) == 0 || slices.Min(w.sizes) < 1 || w.count < 0):
			return fmt.Errorf("a sweep needs sizes and a count of 1 or more, not %v and %d", w.sizes, w.count)
		case !isPlainName(w.name) && (w.name != "" || w.generate == nil):
			return fmt.Errorf("workload name %q is empty, or holds a space or a slash", w.name)
		}
		for _, s := range w.sources() {
			if names[s.String()] {
				return fmt.Errorf("two workloads are named %s: tell them apart with Named", s)
			}
			names[s.String()] = true
		}
	}
	return nil
}
