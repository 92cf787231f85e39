package record

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
)

// The limits on what is loaded. They keep a damaged file from taking all memory
// or all day, and are each many times what the built-in suite needs.
const (
	MaxUnpacked = 256 << 20 // bytes in a gzipped file
	MaxTables   = 50_000    // in a run
	MaxSamples  = 500_000   // in a run: builds of all series, or lines of text
	MaxSeries   = 1000      // in a table, where each is compared with every other

	// MaxCount bounds a size, and the operations and nanoseconds of a sample, so
	// that no sum overflows. In nanoseconds it is over a hundred days.
	MaxCount = 1 << 53

	// maxObjects bounds memory where MaxUnpacked cannot: "{}," takes three bytes
	// in the file, and up to a few hundred once decoded.
	maxObjects = 2_000_000
)

// A limitError is input that is sound, for all we know, but too large.
type limitError struct {
	limit int
	what  string
}

func (e limitError) Error() string {
	return fmt.Sprintf("it has more than %d %s, which is the limit", e.limit, e.what)
}

// ReadGzip returns what a gzipped file holds, if that is within MaxUnpacked. Its
// errors name the file.
func ReadGzip(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var text []byte
	zip, err := gzip.NewReader(file)
	if err == nil {
		text, err = io.ReadAll(io.LimitReader(zip, MaxUnpacked+1))
	}
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return nil, fmt.Errorf("%s: the file is cut off", path)
	case err != nil:
		return nil, fmt.Errorf("%s: the file is damaged: %w", path, err)
	case len(text) > MaxUnpacked:
		return nil, fmt.Errorf("%s: %w", path, limitError{MaxUnpacked >> 20, "MiB once unpacked"})
	}
	return text, nil
}

// checkObjects counts the braces of JSON, which is quick and errs on the safe side.
func checkObjects(text []byte) error {
	if bytes.Count(text, []byte("{")) > maxObjects {
		return limitError{maxObjects, "builds and other JSON objects"}
	}
	return nil
}

// CheckLimits fails if the run is too large to be reported.
func (r *Run) CheckLimits() error {
	tables, samples := 0, 0
	for _, c := range r.Comparisons {
		if tables += len(c.Tables); tables > MaxTables {
			return limitError{MaxTables, "tables"}
		}
		series := len(c.Variants)
		for _, t := range c.Tables {
			series = max(series, len(t.Series))
			for _, s := range t.Series {
				samples += len(s.Builds)
			}
		}
		if samples > MaxSamples {
			return limitError{MaxSamples, "samples"}
		}
		if series > MaxSeries {
			return limitError{MaxSeries, "variants in " + c.Name}
		}
	}
	return nil
}
