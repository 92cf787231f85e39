package bench

import (
	"fmt"
	"testing"

	"example.com/hotpath/bench/internal/harness"
	"example.com/hotpath/bench/internal/harness/wire"
)

// runPlain runs the comparison as ordinary sub-benchmarks of `go test -bench`.
func (c *Comparison[In, Out]) runPlain(b *testing.B, s settings) {
	b.Helper()
	if err := c.validate(); err != nil {
		b.Fatal(err)
	}
	sources := selectSources(c.Workloads, s)
	if len(sources) == 0 {
		// Without a sub-benchmark, b itself would be timed doing nothing.
		b.Run("none", func(b *testing.B) {
			b.Skipf("no workload is selected: see %s and %s", wire.EnvFull, wire.EnvInput)
		})
	}
	for _, source := range sources {
		b.Run(source.String(), func(b *testing.B) { c.runPlainTable(b, source, s) })
	}
}

func (c *Comparison[In, Out]) runPlainTable(b *testing.B, source source[In], s settings) {
	inputs, err := source.inputs(s)
	if err != nil {
		b.Fatal(err)
	}
	variants, declined := c.admit(inputs)
	checker := c.newChecker(variants)
	if inputs, err = checker.check(inputs, source.hasSpareInputs()); err != nil {
		b.Fatal(c.explain(err, source, s))
	}
	if len(variants) > 0 && checker.rechecked < len(inputs) {
		// testing shows the log of a benchmark that has sub-benchmarks only under -v.
		fmt.Printf("# %s: answers were checked on all %d inputs, and again, with used state, on the %d that there was time for\n",
			source, len(inputs), checker.rechecked)
	}
	for _, d := range declined {
		b.Run("impl="+d.Impl, func(b *testing.B) { b.Skip("declined: ", d.Reason) })
	}
	feed, bytes := harness.NewFeed(inputs, c.Copy), c.meanBytes(inputs)
	for _, v := range variants {
		subject := harness.Bind(feed, v.instance())
		b.Run("impl="+v.Name, func(b *testing.B) {
			b.ReportAllocs()
			b.SetBytes(int64(bytes + 0.5))
			elapsed := harness.Steady(subject, b.N)
			if c.Copy == nil {
				return
			}
			// The figures of testing would include the copies, and stopping its
			// timer for each of them can make a benchmark run for hours.
			b.StopTimer()
			nsPerOp := float64(elapsed) / float64(b.N)
			b.ReportMetric(nsPerOp, "ns/op")
			if bytes > 0 {
				b.ReportMetric(bytes/nsPerOp*1e3, "MB/s")
			}
			allocated := harness.Allocations(subject, min(b.N, len(inputs)))
			b.ReportMetric(allocated.Bytes, "B/op")
			b.ReportMetric(allocated.Objects, "allocs/op")
		})
	}
}

func (c *Comparison[In, Out]) meanBytes(inputs []In) float64 {
	if c.Bytes == nil {
		return 0
	}
	total := 0.0
	for _, in := range inputs {
		total += float64(c.Bytes(in))
	}
	return total / float64(len(inputs))
}
