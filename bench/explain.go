package bench

import (
	"fmt"
	"runtime/debug"
	"strings"
)

func (k *checker[In, Out]) disagreement(impl, verb string, want, got any) error {
	wantText, gotText := fmt.Sprintf("%+v", want), fmt.Sprintf("%+v", got)
	hint := ""
	if wantText == gotText {
		hint = "\nthey print alike (NaN? nil against empty?): set Comparison.Equal if that is good enough"
	}
	wantText, gotText = aroundDifference(wantText, gotText)
	baseline := k.variants[0].Name
	return fmt.Errorf("%s disagrees with %s\n%s %s:\n%s\n%s %s:\n%s%s", impl, baseline, baseline, verb, wantText, impl, verb, gotText, hint)
}

// onInput adds the input to the error that it caused.
func (k *checker[In, Out]) onInput(inputs []In, i int, err error) error {
	return fmt.Errorf("on input %d of %d, %w\ninput:\n%s", i+1, len(inputs), err, k.show(inputs[i]))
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

// panicFrames returns the frames between a panic and the checker that recovers it.
func panicFrames() string {
	_, below, _ := strings.Cut(string(debug.Stack()), "\npanic(")
	frames, _, _ := strings.Cut(below, "\nexample.com/hotpath/bench.(*checker[")
	return "panic(" + frames
}
