//go:build !windows

package worker

import "time"

var epoch = time.Now()

func wallClock() time.Duration { return time.Since(epoch) }
