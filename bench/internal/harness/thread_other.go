//go:build !linux

package harness

func readThread() threadState { return threadState{} }
