package benchtext

import (
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/hotpath/bench/internal/record"
)

// A File is the results in one text.
type File struct {
	path     string
	machine  record.Machine
	lines    []line
	warnings []record.Warning
}

// A line is one result.
type line struct {
	pkg, name string // the name has its prefix, but no count of processors
	ops       int64
	values    map[string]float64 // by unit, as written
}

// Read reads the output of `go test -bench`. The path names it in errors.
func Read(r io.Reader, path string) (*File, error) {
	// PowerShell redirects to UTF-16.
	text, err := io.ReadAll(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f := &File{path: path}
	reader := benchfmt.NewReader(strings.NewReader(f.mend(string(text))), path)
	var unusable []string
	for reader.Scan() {
		switch r := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			unusable = append(unusable, fmt.Sprintf("line %d: %s", r.Line, r.Msg))
		case *benchfmt.Result:
			if !f.add(r) {
				_, number := r.Pos()
				unusable = append(unusable, fmt.Sprintf("line %d: no usable ns/op", number))
			}
		}
	}
	if err := reader.Err(); err != nil {
		return nil, err
	}
	if len(f.lines) == 0 {
		if len(unusable) > 0 {
			return nil, fmt.Errorf("%s: %s", path, unusable[0])
		}
		return nil, fmt.Errorf("%s: no benchmark results: want a run's folder, or the text that `go test -bench` prints", path)
	}
	if len(unusable) > 0 {
		f.warn(fmt.Sprintf("results were left out, %d in all, the first at %s", len(unusable), unusable[0]))
	}
	f.machine.GOMAXPROCS = cutProcessors(f.lines)
	return f, nil
}

var (
	startOfResult = regexp.MustCompile(`^Benchmark\S* *\t`)
	endOfResult   = regexp.MustCompile(`\d+\t *[\d.]+ ns/op(\t.*)?$`)
	failure       = regexp.MustCompile(`--- FAIL: (Benchmark\S*)|^(panic): `)
)

// mend joins the results that a benchmark split by printing, and notes
// failures. Lines keep their numbers.
func (f *File) mend(text string) string {
	const longest = 32 << 10 // benchfmt gives up at twice this
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	open := -1 // the line of a name that awaits its result
	for i, line := range lines {
		if m := failure.FindStringSubmatch(line); m != nil {
			f.warn(fmt.Sprintf("line %d records a failure (%s)", i+1, m[1]+m[2]))
			lines[i], open = "", -1
			continue
		}
		if startOfResult.MatchString(line) {
			open = i
		}
		if end := endOfResult.FindString(line); end != "" && open >= 0 {
			name := startOfResult.FindString(lines[open])
			lines[open], lines[i], open = "", name+end, -1
		}
		if len(lines[i]) > longest {
			lines[i] = lines[i][:longest]
		}
	}
	return strings.Join(lines, "\n")
}

func (f *File) add(r *benchfmt.Result) bool {
	l := line{pkg: r.GetConfig("pkg"), name: "Benchmark" + r.Name.String(), ops: int64(r.Iters), values: map[string]float64{}}
	for _, v := range r.Values {
		if v.OrigUnit != "" {
			v.Value, v.Unit = v.OrigValue, v.OrigUnit
		}
		if !math.IsNaN(v.Value) && !math.IsInf(v.Value, 0) {
			l.values[v.Unit] = v.Value
		}
	}
	if seconds, ok := l.values["sec/op"]; ok {
		l.values["ns/op"] = seconds * 1e9
		delete(l.values, "sec/op")
	}
	if l.ops <= 0 || l.values["ns/op"] <= 0 || l.values["ns/op"]*float64(l.ops) > math.MaxInt64/2 {
		return false
	}
	machine := record.Machine{CPU: strings.TrimSpace(r.GetConfig("cpu")), OS: r.GetConfig("goos"), Arch: r.GetConfig("goarch")}
	if len(f.lines) > 0 && machine != f.machine {
		_, number := r.Pos()
		f.warn(fmt.Sprintf("the CPU or system changes before line %d, but the results are pooled as if from one machine", number))
	}
	f.lines, f.machine = append(f.lines, l), machine
	return true
}

func (f *File) warn(message string) {
	f.warnings = append(f.warnings, record.Warning{
		Kind: record.Incomplete, Message: fmt.Sprintf("%s: %s.", lastElements(f.path, 1), message),
		Advice: "Look at that line, and run the benchmarks again if it matters.",
	})
}
