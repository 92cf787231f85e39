package toolchain

import (
	"cmp"
	"os"
	"runtime"
	"strings"

	"github.com/klauspost/cpuid/v2"

	"example.com/hotpath/bench/internal/record"
)

// Redact takes out of a run of the working tree s what its benchmarks have said of this machine.
func (s *Side) Redact(run *record.Run, sides []*Side) {
	home, _ := os.UserHomeDir() // without one there is none to hide
	folders := append(s.tool.ownFolders(), s.tool.Scratch, s.tool.temp, s.root, s.moduleRoot(), s.Dir, home, s.settings["GOROOT"], s.settings["GOMODCACHE"])
	for _, side := range sides {
		folders = append(folders, side.Root())
	}
	s.tool.Mask.Run(run, folders)
}

// Describe returns the machine and the settings of a run of the working tree s
// on these sides, once they have been measured.
func (s *Side) Describe(sides []*Side) (record.Machine, record.Settings) {
	cpu := cpuid.CPU
	machine := record.Machine{
		CPU: cmp.Or(strings.TrimSpace(cpu.BrandName), cpu.VendorString, "unknown CPU"), Family: cpu.Family, Model: cpu.Model,
		// The library gives -1 for a cache that it cannot see.
		L1: max(cpu.Cache.L1D, 0), L2: max(cpu.Cache.L2, 0), L3: max(cpu.Cache.L3, 0),
		Cores: runtime.NumCPU(), OS: s.settings["GOOS"], Arch: s.settings["GOARCH"], Go: s.settings["GOVERSION"],
	}
	settings := record.Settings{Commit: s.Commit, Dirty: s.Dirty, Env: s.variables(), LayoutSeeds: s.tool.layoutSeeds()}
	if sides[0].Name == record.Base {
		settings.BaseCommit = sides[0].Commit
	}
	for _, side := range sides {
		settings.Sides = append(settings.Sides, side.describe())
	}
	return machine, settings
}

func (s *Side) describe() record.Side {
	side := record.Side{Name: s.Name, Commit: s.Commit, Subject: s.Subject, Note: s.Note, Dirty: s.Dirty, Go: s.settings["GOVERSION"], Env: s.variables()}
	// Left unset, these are in force all the same.
	side.Env["GOGC"] = cmp.Or(side.Env["GOGC"], "100")
	side.Env["GOMEMLIMIT"] = cmp.Or(side.Env["GOMEMLIMIT"], "off")
	if s.tool.Tags != "" {
		side.Flags = []string{"-tags=" + s.tool.Tags}
	}
	for _, flag := range s.Flags {
		side.Flags = append(side.Flags, s.tool.Mask.BuildFlags(flag))
	}
	return side
}

// variables returns those that change the side's code or its runtime.
func (s *Side) variables() map[string]string {
	set := map[string]string{}
	for _, name := range []string{"GOFLAGS", "GOAMD64", "GOARM64", "GOEXPERIMENT", "CGO_ENABLED", "GOGC", "GOMEMLIMIT", "GODEBUG"} {
		if value := cmp.Or(s.settings[name], os.Getenv(name)); value != "" {
			set[name] = s.tool.Mask.Variable(name, value)
		}
	}
	for _, assignment := range s.Env {
		name, value, _ := strings.Cut(assignment, "=")
		set[name] = s.tool.Mask.Variable(name, value)
	}
	return set
}
