package benchtext

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"

	"example.com/hotpath/bench/internal/record"
)

// A Result is one line of results.
type Result struct {
	Name   string // as printed, with "Benchmark" and any count of processors
	Ops    int64
	Values map[record.Unit]float64 // as written, but that time is always in record.Time

	line    int
	config  *config
	passage int // results share one unless other text stands between them
}

// A config is the "key: value" lines in force. Results share one until it changes.
type config struct {
	keys   []string // in the order of the text
	values map[string]string
}

// A parsed is all that a text says.
type parsed struct {
	results  []Result
	units    Units
	failures []string
	unusable []string // for each line that looks like a result but gave none, why
}

// Parse returns the results in the output of `go test -bench`.
func Parse(text string) []Result { return parse(text).results }

func parse(text string) parsed {
	var p parsed
	lines := cleanLines(text)
	p.failures = joinResults(lines)
	usable, causes := make([]bool, len(lines)), map[int]string{}
	reader := benchfmt.NewReader(strings.NewReader(strings.Join(lines, "\n")), "")
	last := Result{config: &config{}}
	// One result past the limit is enough to refuse the text.
	for len(p.results) <= record.MaxSamples && reader.Scan() {
		switch r := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			causes[r.Line] = r.Msg
		case *benchfmt.Result:
			_, number := r.Pos()
			result, ok := resultOf(r)
			if !ok {
				causes[number] = "no usable ns/op"
				continue
			}
			result.line, result.config, result.passage = number, last.config.update(r), last.passage
			if slices.ContainsFunc(lines[last.line:number-1], isOtherText) {
				result.passage++
			}
			p.results, usable[number-1], last = append(p.results, result), true, result
		}
	}
	p.units = Units(reader.Units())
	for i, line := range lines {
		if usable[i] {
			continue
		}
		if cause := whyUnusable(line, causes[i+1]); cause != "" {
			p.unusable = append(p.unusable, fmt.Sprintf("line %d: %s", i+1, cause))
		}
	}
	return p
}

func isOtherText(line string) bool { return line != "" && !strings.HasPrefix(line, "Benchmark") }

func resultOf(r *benchfmt.Result) (Result, bool) {
	result := Result{Name: "Benchmark" + r.Name.String(), Ops: int64(r.Iters), Values: map[record.Unit]float64{}}
	for _, v := range r.Values {
		if v.OrigUnit != "" {
			v.Value, v.Unit = v.OrigValue, v.OrigUnit
		}
		if v.Unit == "sec/op" {
			v.Value, v.Unit = v.Value*1e9, string(record.Time)
		}
		if !math.IsNaN(v.Value) && !math.IsInf(v.Value, 0) {
			result.Values[record.Unit(v.Unit)] = v.Value
		}
	}
	ns := result.Values[record.Time]
	return result, result.Ops > 0 && result.Ops <= record.MaxCount && ns > 0 && ns*float64(result.Ops) <= record.MaxCount
}

// update returns the config of a result, which is c if nothing has changed.
func (c *config) update(r *benchfmt.Result) *config {
	// Whatever a benchmark prints may pass for a key. Real ones come first, and are few.
	const mostKeys = 32
	entries := r.Config[:min(len(r.Config), mostKeys)]
	changed := func(e benchfmt.Config) bool { return c.values[e.Key] != strings.TrimSpace(string(e.Value)) }
	if len(entries) == len(c.keys) && !slices.ContainsFunc(entries, changed) {
		return c
	}
	next := &config{values: map[string]string{}}
	for _, e := range entries {
		next.keys, next.values[e.Key] = append(next.keys, e.Key), strings.TrimSpace(string(e.Value))
	}
	return next
}

func (c *config) pkg() string { return c.values["pkg"] }

func (c *config) machine() record.Machine {
	return record.Machine{CPU: c.values["cpu"], OS: c.values["goos"], Arch: c.values["goarch"]}
}

var (
	// meantAsRecord tells a result or a Unit line from prose that begins with the same word.
	meantAsRecord  = regexp.MustCompile(`^Benchmark([^a-z\s]\S*\s|\s+\d+\s+[\d.]+)|^Unit \S+ \S+=`)
	prefixedResult = regexp.MustCompile(`^(.+?)Benchmark\S*\s+\d+\s+[\d.]+\s+ns/op`)
	timeOfResult   = regexp.MustCompile(`\d\s+[\d.]+\s+ns/op`)
)

// whyUnusable returns what is wrong with a line that gave no result, or nothing
// if it was never meant to. The cause is benchfmt's, if it has one.
func whyUnusable(line, cause string) string {
	if cause != "" && meantAsRecord.MatchString(line) {
		return cause
	}
	if !strings.Contains(line, "ns/op") || !timeOfResult.MatchString(line) {
		return ""
	}
	// A prefix such as "+" or a job's name may be all that tells two sets of results apart.
	if m := prefixedResult.FindStringSubmatch(line); m != nil {
		return fmt.Sprintf("the result has the prefix %.60q: cut that off, keeping results of different kinds in different files", m[1])
	}
	return "the result has no benchmark's name"
}
