//go:build !amd64 || purego

package pace

// HasAVX512 reports whether a Crowd steps eight groups at once on this CPU.
func HasAVX512() bool { return false }

func fastestPasses() passes { return &oneByOne{} }
