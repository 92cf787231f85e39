//go:build !linux

package check

import "context"

func adoptOrphans() (killAll func()) { return func() {} }

func (Command) smallPeakMemory(context.Context, string) uint64 { return 0 }
