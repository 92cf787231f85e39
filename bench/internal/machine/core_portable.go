//go:build !linux || portable

package machine

import "example.com/hotpath/bench/internal/machine/canary"

// A Core does nothing here: without affinity, a reading would be of some other core.
type Core struct{}

// Claim returns nil.
func Claim() *Core { return nil }

// Release does nothing.
func (*Core) Release() {}

// Offer does nothing.
func (*Core) Offer(int) {}

// Read adds no reading.
func (*Core) Read(readings []canary.Reading) []canary.Reading { return readings }
