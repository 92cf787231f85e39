package toolchain

import (
	"slices"
	"strings"
)

// forwarded are the flags that `go test` hands to the test binary under another name.
var forwarded = strings.Fields(`artifacts bench benchmem benchtime blockprofile blockprofilerate count coverprofile cpu cpuprofile
	failfast fullpath fuzz fuzzminimizetime fuzztime list memprofile memprofilerate mutexprofile mutexprofilefraction
	outputdir parallel run short shuffle skip timeout trace v`)

// TestFlags spells flags of `go test` as a test binary takes them: -short
// becomes -test.short. The benchmark's own flags stay as they are.
func TestFlags(typed []string) []string {
	flags := slices.Clone(typed)
	for i, flag := range flags {
		if slices.Contains(forwarded, flagName(flag)) {
			flags[i] = "-test." + strings.TrimLeft(flag, "-")
		}
	}
	return flags
}

// flagName returns the name in -name, --name or -name=value, or nothing if arg is no flag.
func flagName(arg string) string {
	if !strings.HasPrefix(arg, "-") {
		return ""
	}
	name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	return name
}

// testFlags returns the flags in GOFLAGS that choose what a benchmark does.
// The others, such as -count, say how to time it, which is the engine's business.
func (s *Side) testFlags() []string {
	return TestFlags(slices.DeleteFunc(splitQuoted(s.settings["GOFLAGS"]), func(flag string) bool {
		return flagName(flag) != "short" && flagName(flag) != "skip"
	}))
}
