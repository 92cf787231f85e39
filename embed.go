// Package hotpath carries the sources of the built-in suite, so that an installed
// hotpath command can compile it anywhere. To compare your own code, see
// [example.com/hotpath/bench]; for the algorithms, see the packages under impl.
package hotpath

import "embed"

// Sources is the part of this module that the built-in benchmarks are
// built from. Which files it holds may change from release to release.
//
//go:embed go.mod go.sum impl internal
//go:embed bench/internal/calibrate/known bench/internal/machine/canary
//go:embed bench/*.go bench/suite bench/internal/harness
var Sources embed.FS
