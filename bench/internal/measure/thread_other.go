//go:build !linux

package measure

func readThread() threadState { return threadState{} }
