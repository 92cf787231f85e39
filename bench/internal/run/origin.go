package run

import (
	"cmp"
	"context"
	"os"
	"regexp"
	"runtime"
	"strings"

	"github.com/shirou/gopsutil/v4/cpu"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/toolchain/gitrev"
)

// pathInFlags matches all but the last element of an absolute path in a flag's value.
var pathInFlags = regexp.MustCompile(`(=)(?:[A-Za-z]:)?[/\\]\S*[/\\]`)

// describeOrigin notes the machine and the settings, as seen from dir.
func (r *runner) describeOrigin(ctx context.Context, dir string) error {
	env, err := r.tool.Env(ctx, dir, "GOVERSION", "GOOS", "GOARCH", "GOAMD64", "GOARM64", "GOEXPERIMENT", "CGO_ENABLED", "GOFLAGS")
	if err != nil {
		return err
	}
	r.origin.Machine = record.Machine{
		CPU: cpuName(ctx), Cores: runtime.NumCPU(), GOMAXPROCS: r.CPU,
		OS: env["GOOS"], Arch: env["GOARCH"], Go: env["GOVERSION"],
	}
	settings := record.Settings{
		Hotpath: r.Version, Flags: r.Flags, Env: map[string]string{},
		Seed: r.Seed, LayoutSeeds: r.tool.LayoutSeeds, Shard: r.Shard.String(),
	}
	if !strings.HasPrefix(dir, r.scratch) {
		settings.Commit, settings.Dirty = gitrev.Describe(ctx, dir)
	}
	env["GOFLAGS"] = pathInFlags.ReplaceAllString(env["GOFLAGS"], "$1")
	for _, name := range []string{"GOFLAGS", "GOAMD64", "GOARM64", "GOEXPERIMENT", "CGO_ENABLED", "GOGC", "GOMEMLIMIT", "GODEBUG"} {
		if value := cmp.Or(env[name], os.Getenv(name)); value != "" {
			settings.Env[name] = value
		}
	}
	r.origin.Settings = settings
	return nil
}

func cpuName(ctx context.Context) string {
	if cpus, err := cpu.InfoWithContext(ctx); err == nil && len(cpus) > 0 && cpus[0].ModelName != "" {
		return strings.TrimSpace(cpus[0].ModelName)
	}
	return "unknown CPU"
}
