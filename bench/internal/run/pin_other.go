//go:build !linux

package run

func currentCore() int { return 0 }

func pin(int, int, bool) {}

func beatTime(int) (stop func()) { return func() {} }

func canShareCore() bool { return false }
