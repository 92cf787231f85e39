// Package progress tells the caller of a long search how far it has got.
package progress

// interval is how many states a search expands between reports.
const interval = 1 << 16

// A Counter counts the states that a search has expanded. How many there will be
// is not known in advance.
type Counter struct {
	Report         func(done, total int64) // may be nil
	done, reported int64
}

// Reset starts the count for another search.
func (c *Counter) Reset() { c.done, c.reported = 0, 0 }

// Advance counts states, and now and then reports the count.
func (c *Counter) Advance(states int) {
	c.done += int64(states)
	if c.done-c.reported >= interval && c.Report != nil {
		c.reported = c.done
		c.Report(c.done, 0)
	}
}
