//go:build unix

package proc

import (
	"os"
	"syscall"
)

func suspend(p *os.Process, suspended bool) {
	signal := syscall.SIGCONT
	if suspended {
		signal = syscall.SIGSTOP
	}
	_ = p.Signal(signal) // it fails only once the process has ended
}
