package bench

import (
	"errors"
	"fmt"
	"os"
	"strconv"

	"example.com/hotpath/bench/internal/harness/wire"
)

// settings are what the environment asks of every comparison.
type settings struct {
	benchmark string // the full name of the one that runs the comparison
	seed      uint64
	size      int // if not zero, the only one to run
	maxMemory int64
	full      bool
	input     string
	request   string
	skip      bool
}

func readSettings() (settings, error) {
	s := settings{input: os.Getenv(wire.EnvInput), request: os.Getenv(wire.EnvRequest)}
	var errs [5]error
	s.seed, errs[0] = fromEnv(wire.EnvSeed, wire.DefaultSeed, func(v string) (uint64, error) { return strconv.ParseUint(v, 10, 64) })
	s.maxMemory, errs[1] = fromEnv(wire.EnvMaxMemory, 2<<30, func(v string) (int64, error) { return strconv.ParseInt(v, 10, 64) })
	s.full, errs[2] = fromEnv(wire.EnvFull, false, strconv.ParseBool)
	s.skip, errs[3] = fromEnv(wire.EnvSkip, false, strconv.ParseBool)
	s.size, errs[4] = fromEnv(wire.EnvSize, 0, strconv.Atoi)
	return s, errors.Join(errs[:]...)
}

func fromEnv[T any](name string, fallback T, parse func(string) (T, error)) (T, error) {
	text := os.Getenv(name)
	if text == "" {
		return fallback, nil
	}
	value, err := parse(text)
	if err != nil {
		return fallback, fmt.Errorf("%s=%s: %w", name, text, errors.Unwrap(err))
	}
	return value, nil
}

// MaxMemory returns the memory budget of the run in bytes, 2 GiB by default,
// for a variant's Decline to compare with what an input would take.
func MaxMemory() int64 {
	s, _ := readSettings() // Run reports a bad setting
	return s.maxMemory
}
