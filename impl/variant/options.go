package variant

import "fmt"

// DefaultMaxMemory is the memory budget of Options that name none.
const DefaultMaxMemory = 2 << 30

// Options are the limits that a variant works within. The zero value is ready
// to use.
type Options struct {
	// MaxMemory is the most working memory that one call may hold, in bytes,
	// not counting its input. Zero means DefaultMaxMemory.
	MaxMemory int64

	// Progress, if set, is called now and then during a long solve, on the
	// solver's goroutine. Total is zero when the end is not known in advance.
	Progress func(done, total int64)
}

// Budget returns the memory budget in bytes.
func (o Options) Budget() int64 {
	if o.MaxMemory == 0 {
		return DefaultMaxMemory
	}
	return o.MaxMemory
}

// Afford returns a *DeclinedError if what, which takes the given number of
// bytes, would pass the memory budget. Call it before allocating.
func (o Options) Afford(what string, bytes int64) error {
	if bytes <= o.Budget() {
		return nil
	}
	return Decline("%s needs %s, over the memory budget of %s (--max-memory)", what, size(bytes), size(o.Budget()))
}

func size(bytes int64) string {
	value, units := float64(bytes), []string{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}
	for value >= 1024 {
		value, units = value/1024, units[1:]
	}
	return fmt.Sprintf("%.4g %s", value, units[0])
}
