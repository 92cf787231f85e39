//go:build !linux || portable

package machine

import "example.com/hotpath/bench/internal/machine/canary"

// A Core does nothing here: without affinity, a reading would be of some other core.
type Core struct{}

// Claim returns nil.
func Claim() *Core { return nil }

// Release does nothing.
func (*Core) Release() {}

// Choose does nothing.
func (*Core) Choose() (moved bool) { return false }

// Watch adds no reading.
func (*Core) Watch(_ int, readings []canary.Reading) []canary.Reading { return readings }

// Halt does nothing.
func (*Core) Halt(int) {}
