//go:build !linux

package sampler

import "time"

// Only Linux has timers that signal a chosen thread.
type timerSet struct{ period time.Duration }

func newTimers() *timerSet        { return nil }
func (*timerSet) run(bool)        {}
func (*timerSet) remove() float64 { return 1 }

func processCPU() time.Duration { return 0 }
func queuedTime() time.Duration { return 0 }
