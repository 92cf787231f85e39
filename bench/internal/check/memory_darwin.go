package check

import (
	"os"
	"syscall"
)

func peakMemory(state *os.ProcessState) uint64 {
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok {
		return uint64(usage.Maxrss)
	}
	return 0
}
