//go:build unix && (!linux || portable)

package worker

import (
	"syscall"
	"time"
)

func processCPU() time.Duration {
	var self syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &self) // both arguments are valid
	return time.Duration(self.Utime.Nano() + self.Stime.Nano())
}
