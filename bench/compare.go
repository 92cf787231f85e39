package bench

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode"

	"example.com/hotpath/bench/internal/harness/wire"
)

// A Variant is one implementation under comparison. It needs a Name, and either
// Run or New.
type Variant[In, Out any] struct {
	Name string // without spaces or slashes
	Idea string // one line for the report

	// Run is the timed call. Its result need only last until its next call.
	Run func(In) Out

	// New makes the timed call of a variant that keeps state, such as a buffer.
	// It is called afresh, untimed, for each workload.
	New func() func(In) Out

	// Decline, if set, returns a reason not to run on an input: its range, the
	// memory it takes, a missing CPU feature. One declined input takes the
	// variant out of that workload, and the report gives the reason.
	Decline func(In) error

	// Reference marks a yardstick, such as a bare copy of the same bytes. Its
	// result is not checked, and it is never the baseline or the winner.
	Reference bool

	// Delegate, if set, names the variant whose code this one runs on an input,
	// or returns "". Where it names one variant for a whole workload, the two
	// count as one when a winner is named.
	Delegate func(In) string
}

// A Pair names two variants whose comparison is the point of a benchmark. The
// report opens with its pairs.
type Pair struct {
	Title         string // such as "Copying against in-place rotation"
	Before, After string // the usual way, and the one that is to beat it
}

// A Comparison is a set of variants and the workloads to compare them on. Only
// those two fields are needed.
type Comparison[In, Out any] struct {
	About string // one line for the report

	// The first of the Variants that takes a workload is its baseline: the
	// others must agree with it, and their speed-ups are over it.
	Variants  []Variant[In, Out]
	Workloads []Workload[In]

	// Equal reports whether a variant's result is as good as the baseline's. The
	// default is reflect.DeepEqual, which is too strict for floating point and
	// for questions with several right answers.
	Equal func(in In, want, got Out) bool

	// Copy is needed if variants change their input. It runs, untimed, before
	// every call, and returns a deep copy of src. So that it makes no garbage it
	// should reuse dst, which is one of its earlier results or the zero value.
	Copy func(dst, src In) In

	// Bytes returns how many bytes one call processes, to show throughput.
	Bytes func(In) int

	// Show formats an input on which variants differ. The default is fmt's %+v.
	Show func(In) string

	// Kernel names another comparison, such as "Sum" for BenchmarkSum. It says
	// that each variant here is a whole program that uses that comparison's
	// variant of the same name, so the report can tell what a faster kernel is
	// worth to the whole.
	Kernel string

	// Pairs are the comparisons that the report opens with, if any.
	Pairs []Pair
}

// Compare checks that the variants agree with the first on every input, then
// benchmarks each on each workload.
func Compare[In, Out any](b *testing.B, variants []Variant[In, Out], workloads ...Workload[In]) {
	b.Helper()
	Comparison[In, Out]{Variants: variants, Workloads: workloads}.Run(b)
}

// Run is [Compare] with the comparison's options. To run several comparisons in
// one benchmark function, give each its own b.Run.
func (c Comparison[In, Out]) Run(b *testing.B) {
	b.Helper()
	s, err := readSettings()
	if err != nil {
		b.Fatal(err)
	}
	s.benchmark = b.Name()
	switch {
	case s.skip:
		b.Run(wire.SubBenchmark, (*testing.B).SkipNow)
	case s.request != "":
		c.serve(b, s)
	default:
		c.runPlain(b, s)
	}
}

func (c *Comparison[In, Out]) validate() error {
	names := map[string]bool{}
	rivals := 0
	for _, v := range c.Variants {
		switch {
		case !isPlainName(v.Name):
			return fmt.Errorf("variant name %q is empty, or holds a space or a slash", v.Name)
		case names[v.Name]:
			return fmt.Errorf("two variants are named %s", v.Name)
		case (v.Run == nil) == (v.New == nil):
			return fmt.Errorf("variant %s needs either Run or New", v.Name)
		}
		names[v.Name] = true
		if !v.Reference {
			rivals++
		}
	}
	if rivals == 0 {
		return errors.New("the comparison has no variants, or only references")
	}
	for _, p := range c.Pairs {
		if !names[p.Before] || !names[p.After] || p.Before == p.After {
			return fmt.Errorf("the pair %q must name two of the variants, not %q and %q", p.Title, p.Before, p.After)
		}
	}
	return validateWorkloads(c.Workloads)
}

// isPlainName reports whether the testing package keeps name as it is, as one
// element of a benchmark's name.
func isPlainName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return r == '/' || unicode.IsSpace(r) || !unicode.IsPrint(r)
	})
}

// instance returns the variant's timed call, with state of its own.
func (v *Variant[In, Out]) instance() func(In) Out {
	if v.New != nil {
		return v.New()
	}
	return v.Run
}
