//go:build !amd64 || purego

package permute

// Kernel declines: this build has no assembly.
func Kernel() (Play, error) { return nil, errMissing }
