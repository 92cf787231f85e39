package probe

import (
	"os/exec"
	"strings"
	"testing"
)

func TestOverlayCompiles(t *testing.T) {
	env, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	goroot, modules, _ := strings.Cut(strings.TrimSpace(string(env)), "\n")
	if strings.HasPrefix(goroot, modules) {
		t.Skip("Go lies in the module cache, which allows no overlay")
	}
	overlay, err := Overlay(goroot, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-overlay="+overlay, "testing").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}
