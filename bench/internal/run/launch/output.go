package launch

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"example.com/hotpath/bench/internal/toolchain/probe"
)

// Under -test.v=test2json, package testing starts its own lines with a mark,
// which tells them from whatever a benchmark prints.
const (
	mark     = "\x16"
	runMark  = mark + "=== RUN   "
	doneMark = mark + "=== NAME  " // with no name, after each result
	skipMark = mark + "--- SKIP: "
	failMark = mark + "--- FAIL: "
)

// A transcript is what a test binary said of its benchmarks.
type transcript struct {
	results []result
	skips   []skip
	failed  string   // the first benchmark to fail
	last    string   // the last one to start
	chatter []string // the lines that the benchmarks printed and logged

	logged  string  // the last message of the last benchmark
	pending *result // its last line that looks like a result
}

// A skip is a benchmark that gave no time.
type skip struct{ name, reason string }

// A result is one result line.
type result struct {
	name   string
	ops    int64
	values map[string]float64 // by unit
}

var (
	// resultTail is what follows the name. The name is known beforehand, so
	// that the 1024 of size-1024 is never taken for a count of processors.
	resultTail = regexp.MustCompile(`^(?:-\d+)? *\t *(\d+)\t(.*)$`)
	header     = regexp.MustCompile(`^(goos|goarch|pkg|cpu): `)
	logLine    = regexp.MustCompile(`^\s+\S+\.go:\d+: (.*)$`)
)

func parse(stdout string) transcript {
	var t transcript
	// A mark follows at once if a benchmark did not end its line.
	for line := range strings.Lines(strings.ReplaceAll(stdout, mark, "\n"+mark)) {
		if line = strings.TrimRight(line, "\r\n"); strings.HasPrefix(line, mark) {
			t.readMarked(line)
		} else {
			t.readPlain(line)
		}
	}
	return t
}

func (t *transcript) readMarked(line string) {
	switch {
	case strings.HasPrefix(line, runMark):
		t.last, t.logged, t.pending = line[len(runMark):], "", nil
	case strings.HasPrefix(line, skipMark):
		t.skips = append(t.skips, skip{line[len(skipMark):], strings.TrimSuffix("it skips itself: "+t.logged, ": ")})
	case strings.HasPrefix(line, failMark) && t.failed == "":
		t.failed = line[len(failMark):]
	case line == doneMark && t.pending != nil:
		t.results, t.pending = append(t.results, *t.pending), nil
	}
}

func (t *transcript) readPlain(line string) {
	if r, ok := parseResult(line, t.last); ok {
		t.pending = &r
		return
	}
	if line == "" || line == t.last || header.MatchString(line) {
		return
	}
	t.chatter = append(t.chatter, line)
	if m := logLine.FindStringSubmatch(line); m != nil {
		t.logged = m[1]
	}
}

// parseResult finds the named benchmark's result in a line, which may start
// with text that the benchmark printed.
func parseResult(line, name string) (result, bool) {
	at := strings.LastIndex(line, name)
	if name == "" || at < 0 {
		return result{}, false
	}
	m := resultTail.FindStringSubmatch(line[at+len(name):])
	if m == nil {
		return result{}, false
	}
	ops, err := strconv.ParseInt(m[1], 10, 64)
	r := result{name: name, ops: ops, values: map[string]float64{}}
	for fields := strings.Fields(m[2]); len(fields) >= 2; fields = fields[2:] {
		if v, err := strconv.ParseFloat(fields[0], 64); err == nil && !math.IsNaN(v) && !math.IsInf(v, 0) {
			r.values[fields[1]] = v
		}
	}
	return r, err == nil && ops > 0
}

// probed reports whether the line has the probe's exact counts.
func (r result) probed() bool {
	_, ok := r.values[probe.UnitNS]
	return ok
}

// elapsed returns the nanoseconds for which the timer ran.
func (r result) elapsed() float64 {
	if r.probed() {
		return r.values[probe.UnitNS]
	}
	return r.values["ns/op"] * float64(r.ops)
}

// net returns elapsed, less what is known to have been stolen.
func (r result) net() float64 { return r.elapsed() - r.values[probe.UnitStolen] }

// suppressed reports whether the benchmark withheld its ns/op.
func (r result) suppressed() bool { return r.values["ns/op"] <= 0 }

// overridden reports whether the benchmark put an ns/op of its own in place of
// the timer's, which is printed to four digits.
func (r result) overridden() bool {
	timed := r.elapsed() / float64(r.ops)
	return !r.suppressed() && math.Abs(r.values["ns/op"]-timed) > timed/1000+1e-7
}

// ns returns the time of all operations, as the benchmark defines it.
func (r result) ns() int64 {
	ns := r.elapsed()
	if r.overridden() {
		ns = r.values["ns/op"] * float64(r.ops)
	}
	return max(1, int64(math.Round(ns)))
}

// stolen returns the part of ns in which the machine ran something else, if
// that is known.
func (r result) stolen() (int64, bool) {
	stolen, ok := r.values[probe.UnitStolen]
	return int64(stolen), ok && !r.overridden()
}

// pauses reports whether the benchmark stops the timer within its loop.
func (r result) pauses() bool { return r.values[probe.UnitPauses] > 2 }

func (r result) bytesPerOp() float64  { return r.fraction("B/op", probe.UnitBytes) }
func (r result) allocsPerOp() float64 { return r.fraction("allocs/op", probe.UnitAllocs) }

// fraction restores what package testing rounded off a figure, unless the
// benchmark overrode it.
func (r result) fraction(perOp, total string) float64 {
	if exact := r.values[total] / float64(r.ops); math.Floor(exact) == r.values[perOp] {
		return exact
	}
	return r.values[perOp]
}

// processed returns the bytes that an operation works through, or zero.
func (r result) processed() float64 {
	if bytes := r.values[probe.UnitProcessed]; bytes > 0 && !r.overridden() {
		return bytes
	}
	return math.Round(r.values["MB/s"] * r.values["ns/op"] / 1000)
}

// isCustom reports whether a unit comes from b.ReportMetric.
func isCustom(unit string) bool {
	switch unit {
	case "ns/op", "MB/s", "B/op", "allocs/op":
		return false
	}
	return !strings.HasPrefix(unit, "hotpath-")
}
