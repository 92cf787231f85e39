// Package harness is all that runs inside the measured process. It binds the
// library's variants to their inputs, surveys them, and times them to order
// through package worker. Like the library that calls it, it uses only the
// standard library.
package harness

import "embed"

// ProbeSource holds the packages that the probe copies into the standard library.
//
//go:embed worker/*.go sampler/*.go
var ProbeSource embed.FS
