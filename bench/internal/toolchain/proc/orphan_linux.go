package proc

import "syscall"

// dieWithParent covers the one ending that we cannot clean up after: SIGKILL.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
