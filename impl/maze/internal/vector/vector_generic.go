//go:build !amd64 || purego

package vector

// Kernel declines: this build has no assembly.
func Kernel() (Play, error) { return nil, errMissing }
