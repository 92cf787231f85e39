//go:build !linux && !darwin

package check

import "os"

func peakMemory(*os.ProcessState) uint64 { return 0 }
