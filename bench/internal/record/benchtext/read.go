package benchtext

import (
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/hotpath/bench/internal/record"
)

// maxText is the most bytes of one text: some ten times the built-in suite's bench.txt.
const maxText = 64 << 20

// A File is the results in one text.
type File struct {
	path     string
	results  []Result // their names have no count of processors
	procs    int      // GOMAXPROCS; zero if it varies
	units    Units
	warnings []record.Warning
}

// Read reads the output of `go test -bench`. The path names it in errors.
func Read(r io.Reader, path string) (*File, error) {
	// PowerShell redirects to UTF-16.
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxText+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(text) > maxText {
		return nil, fmt.Errorf("%s: it has more than %d MiB of text, which is the limit", path, maxText>>20)
	}
	p := parse(string(text))
	switch {
	case len(p.results) > record.MaxSamples:
		return nil, fmt.Errorf("%s: it has more than %d results, which is the limit", path, record.MaxSamples)
	case len(p.results) > 0:
	case len(p.unusable) > 0:
		return nil, fmt.Errorf("%s: %s", path, p.unusable[0])
	case len(p.failures) > 0:
		return nil, fmt.Errorf("%s: no benchmark results, and %s", path, p.failures[0])
	default:
		return nil, fmt.Errorf("%s: no benchmark results: want a run's folder, or the text that `go test -bench` prints", path)
	}
	f := &File{path: path, results: p.results, units: p.units}
	const look = "Look at that line, and run the benchmarks again if it matters."
	for _, failure := range p.failures {
		f.warn(failure, look)
	}
	if len(p.unusable) > 0 {
		f.warn(fmt.Sprintf("results were left out, %d in all, the first at %s", len(p.unusable), p.unusable[0]), look)
	}
	var ambiguous string
	if f.procs, ambiguous = cutProcessors(f.results); ambiguous != "" {
		f.warn(ambiguous+" may be either of two benchmarks, since go test ends a name with its GOMAXPROCS except at 1",
			"Run each value of -cpu into a file of its own.")
	}
	return f, nil
}

func (f *File) warn(message, advice string) {
	f.warnings = append(f.warnings, record.Warning{
		Kind: record.Incomplete, Message: fmt.Sprintf("%s: %s.", lastElements(f.path, 1), message), Advice: advice,
	})
}
