//go:build !amd64 || purego

package pace

func fastestPasses() passes { return &oneByOne{} }
