//go:build !linux

package worker

import (
	"io"
	"os"
)

func readUsage() usage { return usage{} }

func orderReader(f *os.File) io.Reader { return f }
