package bench

import (
	"errors"
	"fmt"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"example.com/hotpath/bench/internal/inspect"
	"example.com/hotpath/bench/internal/wire"
)

// admit returns the variants that take all the inputs, the baseline first, and
// the reasons of those that do not.
func (c *Comparison[In, Out]) admit(inputs []In) (admitted []Variant[In, Out], declined []wire.Declined) {
	for _, v := range c.Variants {
		if reason := v.declines(inputs); reason != "" {
			declined = append(declined, wire.Declined{Impl: v.Name, Reason: reason})
		} else {
			admitted = append(admitted, v)
		}
	}
	first := slices.IndexFunc(admitted, func(v Variant[In, Out]) bool { return !v.Reference })
	if first < 0 {
		return nil, declined
	}
	baseline := admitted[first]
	return slices.Insert(slices.Delete(admitted, first, first+1), 0, baseline), declined
}

func (v *Variant[In, Out]) declines(inputs []In) string {
	if v.Decline == nil {
		return ""
	}
	for _, in := range inputs {
		if err := v.Decline(in); err != nil {
			return err.Error()
		}
	}
	return ""
}

// recheckTime bounds the second pass over the inputs, which catches variants
// that are right only while their state is fresh.
const recheckTime = 50 * time.Millisecond

// A checker holds variants to the first of them.
type checker[In, Out any] struct {
	*Comparison[In, Out]
	variants []Variant[In, Out]
	runs     []func(In) Out
	running  func(impl string) // told before a variant's first call, so that a hang has a name
}

func (c *Comparison[In, Out]) newChecker(variants []Variant[In, Out], running func(impl string)) *checker[In, Out] {
	k := &checker[In, Out]{Comparison: c, variants: variants, running: running}
	for _, v := range variants {
		k.runs = append(k.runs, v.instance())
	}
	return k
}

// check returns an error that shows an input on which the variants differ, or
// on which one panics or breaks the rules of the comparison.
func (k *checker[In, Out]) check(inputs []In) error {
	before := inspect.Hash(inputs)
	start := time.Now()
	for n := 0; n < len(inputs) || n < 2*len(inputs) && time.Since(start) < recheckTime; n++ {
		i := n % len(inputs)
		if err := k.checkInput(inputs[i], n == 0); err != nil {
			if inspect.Hash(inputs) != before {
				return k.changedInput()
			}
			return fmt.Errorf("on input %d of %d, %w\ninput:\n%s", i+1, len(inputs), err, k.show(inputs[i]))
		}
	}
	if inspect.Hash(inputs) != before {
		return k.changedInput()
	}
	return nil
}

func (k *checker[In, Out]) changedInput() error {
	if k.Copy != nil {
		return errors.New("a variant changed an input in spite of Comparison.Copy: make the copy a deep one")
	}
	return errors.New("a variant changes its input, so later calls would do other work: set Comparison.Copy")
}

func (k *checker[In, Out]) checkInput(in In, announce bool) error {
	var want Out
	var wantHash uint64
	for i, v := range k.variants {
		if announce {
			k.running(v.Name)
		}
		got, err := k.call(i, in)
		switch {
		case err != nil:
			return err
		case i == 0:
			want, wantHash = got, inspect.Hash(got)
		case v.Reference:
		case inspect.Hash(want) != wantHash:
			// Two results in one buffer would always look equal.
			return fmt.Errorf("%s overwrote the result of %s: give each variant memory of its own", v.Name, k.variants[0].Name)
		case !k.equal(in, want, got):
			return k.disagreement(v.Name, want, got)
		}
	}
	return nil
}

func (k *checker[In, Out]) call(variant int, in In) (out Out, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s panics: %v\n%s", k.variants[variant].Name, cause, panicFrames())
		}
	}()
	if k.Copy != nil {
		var none In
		in = k.Copy(none, in)
	}
	return k.runs[variant](in), nil
}

// panicFrames returns the frames between a panic and the checker that recovers it.
func panicFrames() string {
	_, below, _ := strings.Cut(string(debug.Stack()), "\npanic(")
	frames, _, _ := strings.Cut(below, "\nexample.com/hotpath/bench.(*checker[")
	return "panic(" + frames
}

func (k *checker[In, Out]) equal(in In, want, got Out) bool {
	if k.Equal != nil {
		return k.Equal(in, want, got)
	}
	return reflect.DeepEqual(want, got)
}

func (k *checker[In, Out]) disagreement(impl string, want, got Out) error {
	wantText, gotText := fmt.Sprintf("%+v", want), fmt.Sprintf("%+v", got)
	hint := ""
	if wantText == gotText {
		hint = "\nthey print alike (NaN? nil against empty?): set Comparison.Equal if that is good enough"
	}
	wantText, gotText = aroundDifference(wantText, gotText)
	baseline := k.variants[0].Name
	return fmt.Errorf("%s disagrees with %s\n%s gives:\n%s\n%s gives:\n%s%s", impl, baseline, baseline, wantText, impl, gotText, hint)
}

func (k *checker[In, Out]) show(in In) string {
	if k.Show != nil {
		return clip(strings.TrimRight(k.Show(in), "\n"), 0, 4000)
	}
	return clip(fmt.Sprintf("%+v", in), 0, 4000)
}

// aroundDifference cuts two long texts down to where they first differ.
func aroundDifference(a, b string) (string, string) {
	const context = 200
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	from := max(0, same-context)
	return clip(a, from, same+context), clip(b, from, same+context)
}

func clip(text string, from, to int) string {
	to = min(to, len(text))
	clipped := strings.ToValidUTF8(text[from:to], "")
	if from > 0 {
		clipped = fmt.Sprintf("[%d bytes] %s", from, clipped)
	}
	if to < len(text) {
		clipped = fmt.Sprintf("%s [%d more bytes]", clipped, len(text)-to)
	}
	return clipped
}
