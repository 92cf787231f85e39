package job

import (
	"fmt"

	"example.com/hotpath/bench/internal/harness/wire"
)

// Env returns the environment that passes the options to a test binary. It
// sets every variable, so that none leaks in from the user's shell.
func (o Options) Env() []string {
	full := 0
	if o.Full {
		full = 1
	}
	return []string{
		fmt.Sprint("GOMAXPROCS=", o.CPU),
		fmt.Sprint(wire.EnvSeed+"=", o.Seed),
		fmt.Sprint(wire.EnvFull+"=", full),
		fmt.Sprint(wire.EnvMaxMemory+"=", o.MaxMemory),
		wire.EnvInput + "=" + o.Input,
		wire.EnvRequest + "=",
		wire.EnvSkip + "=",
	}
}
