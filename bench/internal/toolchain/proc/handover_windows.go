package proc

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// handOver lets the child inherit two files, and returns their numbers there.
func handOver(cmd *exec.Cmd, in, out *os.File) string {
	handles := []syscall.Handle{syscall.Handle(in.Fd()), syscall.Handle(out.Fd())}
	for _, handle := range handles {
		// If this fails, so does the start of the child.
		_ = syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT)
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: handles}
	return fmt.Sprint(in.Fd(), out.Fd())
}
