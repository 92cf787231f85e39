//go:build !linux

package run

func currentCore() int { return 0 }

func pin(int, int, bool) {}

func canShareCore() bool { return false }
