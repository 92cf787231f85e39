// Package builtin finds the sources of hotpath's own module.
package builtin

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"

	"example.com/hotpath"
	"example.com/hotpath/bench/internal/toolchain"
)

const modulePath = "example.com/hotpath"

// Env keeps the user's workspace and vendoring away from an extracted module.
var Env = []string{"GOWORK=off", "GOFLAGS=-mod=readonly -buildvcs=false"}

// Checkout returns the root of the hotpath checkout that dir is in, if any. The
// suite is then built from there, so that an edited variant is what gets measured.
func Checkout(ctx context.Context, tool *toolchain.Go, dir string) (root string, ok bool) {
	env, err := tool.Env(ctx, dir, "GOMOD")
	if err != nil {
		return "", false
	}
	goMod, err := os.ReadFile(env["GOMOD"])
	return filepath.Dir(env["GOMOD"]), err == nil && modfile.ModulePath(goMod) == modulePath
}

// Extract writes the sources that the command carries into a new folder under
// scratch, and returns the module's root.
func Extract(scratch string) (string, error) {
	root, err := os.MkdirTemp(scratch, "hotpath")
	if err == nil {
		err = os.CopyFS(root, hotpath.Sources)
	}
	if err != nil {
		return "", fmt.Errorf("unpacking the built-in sources: %w", err)
	}
	return root, nil
}
