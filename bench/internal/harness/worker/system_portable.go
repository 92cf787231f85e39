//go:build !linux || portable

package worker

import (
	"io"
	"os"
	"time"
)

// Other systems say little about single threads. The tag portable has Linux take this path too.

func systemUsage() usage { return usage{cpu: processCPU()} }

func orderReader(f *os.File) io.Reader { return f }

func queuedTime() time.Duration { return 0 }
