//go:build !linux || portable

package worker

import "time"

// Other systems say little about single threads. The tag portable has Linux take this path too.

func systemUsage() usage { return usage{cpu: processCPU()} }

func queuedTime() time.Duration { return 0 }
