package proc

import (
	"os"

	"golang.org/x/sys/windows"
)

var (
	ntdll          = windows.NewLazySystemDLL("ntdll.dll")
	suspendProcess = ntdll.NewProc("NtSuspendProcess")
	resumeProcess  = ntdll.NewProc("NtResumeProcess")
)

func suspend(p *os.Process, suspended bool) {
	call := resumeProcess
	if suspended {
		call = suspendProcess
	}
	_ = p.WithHandle(func(handle uintptr) { _, _, _ = call.Call(handle) }) // it fails only once the process has ended
}
