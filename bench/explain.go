package bench

import (
	"fmt"
	"regexp"
	"runtime/debug"
	"strings"

	"example.com/hotpath/bench/internal/harness/wire"
)

// A symptom tells one fault from another, whatever the input.
type symptom struct{ impl, verb string }

// A variantError is a wrong answer or a panic.
type variantError struct {
	symptom
	message string
}

func (e *variantError) Error() string { return e.message }

// An inputError is an error that one of a workload's inputs caused.
type inputError struct {
	index, count int
	shown        string
	err          error
}

func (e *inputError) Error() string {
	return fmt.Sprintf("on input %d of %d, %v\ninput:\n%s", e.index+1, e.count, e.err, e.shown)
}

func (e *inputError) Unwrap() error { return e.err }

// explain is the message of a failed check. In a sweep it shows the fault at the
// smallest size that has it, where it is easiest to understand.
func (c *Comparison[In, Out]) explain(err error, failed source[In], s settings) string {
	smallest := c.shrink(err, failed, s)
	if smallest == nil {
		return fmt.Sprintf("%s, seed %d: %v", failed, s.seed, err)
	}
	doubt := ""
	if !smallest.exhaustive {
		doubt = " (there was no time to try every one)"
	}
	return fmt.Sprintf("%s, seed %d: the smallest size that shows the fault is %d%s\nat size=%d, %v\nto repeat it:\n\t%s",
		failed, s.seed, smallest.size, doubt, smallest.size, smallest.err, repeatCommand(smallest.source, s))
}

// repeatCommand returns a shell command that checks one size of a sweep.
func repeatCommand[In any](at source[In], s settings) string {
	words := []string{fmt.Sprint(wire.EnvSeed, "=", s.seed), fmt.Sprint(wire.EnvSize, "=", at.size)}
	if s.full {
		words = append(words, wire.EnvFull+"=1")
	}
	elements := strings.Split(s.benchmark+"/"+at.String(), "/")
	for i, element := range elements {
		elements[i] = "^" + regexp.QuoteMeta(element) + "$"
	}
	words = append(words, "go test -run '^$' -benchtime 1x -bench", quoted(strings.Join(elements, "/")))
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return strings.Join(words, " ")
	}
	for _, setting := range info.Settings {
		if setting.Key == "-tags" {
			words = append(words, "-tags", quoted(setting.Value))
		}
	}
	return strings.Join(append(words, strings.TrimSuffix(info.Path, ".test")), " ")
}

func quoted(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }

func (k *checker[In, Out]) disagreement(impl, verb string, want, got any) error {
	wantText, gotText := fmt.Sprintf("%+v", want), fmt.Sprintf("%+v", got)
	hint := ""
	if wantText == gotText {
		hint = "\nthey print alike (NaN? nil against empty?): set Comparison.Equal if that is good enough"
	}
	wantText, gotText = aroundDifference(wantText, gotText)
	baseline := k.variants[0].Name
	message := fmt.Sprintf("%s disagrees with %s\n%s %s:\n%s\n%s %s:\n%s%s", impl, baseline, baseline, verb, wantText, impl, verb, gotText, hint)
	return &variantError{symptom{impl, verb}, message}
}

// onInput adds the input to the error that it caused.
func (k *checker[In, Out]) onInput(inputs []In, i int, err error) error {
	return &inputError{i, len(inputs), k.show(inputs[i]), err}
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
