//go:build !windows

package proc

import (
	"os"
	"os/exec"
)

// handOver lets the child inherit two files, and returns their numbers there.
func handOver(cmd *exec.Cmd, in, out *os.File) string {
	cmd.ExtraFiles = []*os.File{in, out}
	return "3 4" // after the three standard streams
}
