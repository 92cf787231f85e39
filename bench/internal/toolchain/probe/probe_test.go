package probe

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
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
	files, err := sources(os.DirFS(filepath.Join(goroot, "src")))
	if err != nil {
		t.Fatal(err)
	}
	for name := range files {
		if _, err := os.Stat(filepath.Join(goroot, "src", path.Dir(name))); err != nil {
			t.Errorf("Go 1.26.0 would not see %s: %v", name, err)
		}
	}
	overlay, err := Overlay(goroot, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-overlay="+overlay, "testing").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}
