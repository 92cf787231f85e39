package results

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/report"
	"example.com/hotpath/bench/internal/stats"
)

// Each field of a saved run is spoiled in turn, at its first place and at all.
func TestASpoiledRunIsRefusedOrReported(t *testing.T) {
	for format := 1; format <= record.Format; format++ {
		at := record.At(fmt.Sprint("../../cmd/hotpath/testdata/runs/format", format), record.Latest)
		text, err := record.ReadGzip(at.Results + "/" + record.SamplesFile)
		must(t, err)
		dir, tried := t.TempDir(), map[string]bool{}
		for _, m := range regexp.MustCompile(`("\w+":\[?)(-?\d[\d.e+-]*|"[^"\\]*")`).FindAllSubmatch(text, -1) {
			key := string(m[1])
			if tried[key] {
				continue
			}
			tried[key] = true
			values, every := []string{"-1", "0", "9000000000000000000"}, regexp.MustCompile(regexp.QuoteMeta(key)+`-?\d[\d.e+-]*`)
			if m[2][0] == '"' {
				values, every = []string{`"other"`}, regexp.MustCompile(regexp.QuoteMeta(key)+`"[^"\\]*"`)
			}
			for _, value := range values {
				t.Run(fmt.Sprint(format, strings.Trim(key, `":[`), "=", value), func(t *testing.T) {
					reportOn(t, dir, bytes.Replace(text, m[0], []byte(key+value), 1))
					reportOn(t, dir, every.ReplaceAllLiteral(text, []byte(key+value)))
				})
			}
		}
	}
}

func reportOn(t *testing.T, dir string, samples []byte) {
	t.Helper()
	var packed bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&packed, gzip.NoCompression) // the level is valid
	_, _ = zip.Write(samples)                                  // a buffer never fails
	must(t, zip.Close())
	must(t, writeFile(dir, record.SamplesFile, packed.Bytes()))
	run, err := record.Load(dir)
	if err != nil {
		return
	}
	summary, at := stats.Analyze(run), record.At(dir, "none")
	_, _, err = report.Files(summary, at)
	must(t, err)
	must(t, report.Terminal(io.Discard, summary, at, true))
}
