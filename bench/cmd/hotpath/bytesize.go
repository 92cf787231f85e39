package main

import (
	"errors"
	"math"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"example.com/hotpath/impl/variant"
)

// addMaxMemoryFlag gives cmd the --max-memory flag, which is stored in *bytes.
func addMaxMemoryFlag(cmd *cobra.Command, bytes *int64) {
	*bytes = variant.DefaultMaxMemory
	cmd.Flags().Var((*byteSize)(bytes), "max-memory", "let a variant refuse an input that needs more memory than `SIZE`, such as 512MiB")
}

// A byteSize is a flag's value in bytes, written as 4096, 500MB or 1.5GiB.
type byteSize int64

func (s *byteSize) Set(text string) error {
	bytes, err := humanize.ParseBytes(text)
	if err != nil || bytes == 0 || bytes > math.MaxInt64 {
		return errors.New("want a size above zero, such as 512MiB or 2GiB")
	}
	*s = byteSize(bytes)
	return nil
}

func (s *byteSize) String() string { return humanize.IBytes(uint64(*s)) }

func (*byteSize) Type() string { return "size" }
