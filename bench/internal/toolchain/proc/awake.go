package proc

import (
	"sync"
	"time"
)

// heartbeat is how often the awake clock looks at the real one. A gap of many
// beats means that this process was not running.
const (
	heartbeat   = 100 * time.Millisecond
	longestBeat = 5 * heartbeat
)

var awake struct {
	sync.Mutex
	total time.Duration
	last  time.Time
}

// Awake reads a clock that stands still while this process is suspended, as by
// Ctrl-Z or a paused container. Time limits go by it, so that none runs out then.
func Awake() time.Duration {
	awake.Lock()
	defer awake.Unlock()
	now := time.Now()
	if awake.last.IsZero() {
		go func() {
			for range time.Tick(heartbeat) {
				Awake()
			}
		}()
	} else {
		awake.total += min(now.Sub(awake.last), longestBeat)
	}
	awake.last = now
	return awake.total
}

// Receive waits for a value for at most limit by the awake clock, or for ever if
// that is zero.
func Receive[T any](from <-chan T, limit time.Duration) (value T, inTime bool) {
	if limit == 0 {
		return <-from, true
	}
	for end := Awake() + limit; Awake() < end; {
		select {
		case value = <-from:
			return value, true
		case <-time.After(min(heartbeat, limit)):
		}
	}
	return value, false
}
