package main

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/hotpath/bench/internal/record/redact"
	"example.com/hotpath/bench/internal/toolchain"
)

// typedArguments returns the command line for the run's record, without secrets or the machine's paths.
func typedArguments(cmd *cobra.Command, patterns, testFlags []string, mask *redact.Masker) []string {
	var typed []string
	for _, pattern := range patterns {
		typed = append(typed, redact.Path(pattern))
	}
	cmd.Flags().Visit(func(f *pflag.Flag) {
		values := []string{f.Value.String()}
		switch list, isList := f.Value.(pflag.SliceValue); {
		case isList && strings.HasSuffix(f.Value.Type(), "Slice"):
			values[0] = strings.Join(list.GetSlice(), ",")
		case isList: // a flag that is repeated
			values = list.GetSlice()
		case f.Name == "input" || f.Name == "out" || f.Name == "base-run":
			values[0] = filepath.Base(values[0])
		}
		for _, value := range values {
			if f.Name == "try" {
				value = toolchain.Setting{Text: strings.TrimSpace(value)}.Masked(mask)
			}
			if f.Value.Type() == "bool" && value == "true" {
				typed = append(typed, "--"+f.Name)
			} else {
				typed = append(typed, "--"+f.Name+"="+value)
			}
		}
	})
	if len(testFlags) > 0 {
		typed = append(typed, "--")
	}
	return append(typed, mask.TestFlags(toolchain.TestFlags(testFlags))...)
}
