package main

import (
	"testing"

	"github.com/spf13/cobra"
)

func TestMaxMemoryFlag(t *testing.T) {
	const refused = -1
	for text, want := range map[string]int64{
		"4096": 4096, "500MB": 500e6, "1.5GiB": 3 << 29, "64 kib": 64 << 10,
		"": refused, "0": refused, "-1GiB": refused, "lots": refused, "9EiB": refused,
	} {
		var got int64
		cmd := new(cobra.Command)
		addMaxMemoryFlag(cmd, &got)
		if err := cmd.Flags().Set("max-memory", text); err != nil {
			got = refused
		}
		if got != want {
			t.Errorf("--max-memory %q = %d, want %d", text, got, want)
		}
	}
}
