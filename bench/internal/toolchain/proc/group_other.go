//go:build !unix

package proc

import (
	"os"
	"os/exec"
)

func isolate(*exec.Cmd) {}

// killGroup reaches only the child itself on systems without process groups.
func killGroup(p *os.Process) error { return p.Kill() }
