package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"hotpath": main})
}

// TestScript runs testdata/script/*.txtar. Besides testscript's own commands a
// script has hotpath, status, a working go, and the checkout in $HOTPATH_SRC.
func TestScript(t *testing.T) { runScripts(t, filepath.Join("testdata", "script")) }

// TestLongScript runs the scripts that measure many times, or compile the standard library again.
func TestLongScript(t *testing.T) {
	skipUnlessLong(t)
	runScripts(t, filepath.Join("testdata", "long"))
}

func skipUnlessLong(t *testing.T) {
	t.Helper()
	if os.Getenv("HOTPATH_LONG_TESTS") == "" {
		t.Skip("make test-long runs it")
	}
}

func runScripts(t *testing.T, dir string) {
	t.Helper()
	checkout, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	vars := append(goEnvironment(t), "HOTPATH_SRC="+checkout)
	testscript.Run(t, testscript.Params{
		Dir:  dir,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status},
		Setup: func(env *testscript.Env) error {
			// Some tools need a home that exists; a dot hides it from ./... patterns.
			home := filepath.Join(env.WorkDir, ".home")
			env.Vars = append(append(env.Vars, vars...), "HOME="+home)
			return os.Mkdir(home, 0o755)
		},
	})
}

// goEnvironment returns the settings that let a script's go command share this
// one's toolchain and caches, and so build quickly and offline.
func goEnvironment(t *testing.T) []string {
	t.Helper()
	names := []string{"GOROOT", "GOPATH", "GOCACHE", "GOMODCACHE", "GOPROXY", "GOSUMDB", "GONOSUMDB", "GOTOOLCHAIN"}
	out, err := exec.CommandContext(t.Context(), "go", append([]string{"env"}, names...)...).Output()
	if err != nil {
		t.Fatalf("go env: %v", err)
	}
	values := strings.Split(string(out), "\n")
	vars := make([]string, len(names))
	for i, name := range names {
		vars[i] = fmt.Sprintf("%s=%s", name, strings.TrimSpace(values[i]))
	}
	return vars
}

// status is the script command "status N program [args...]": like exec, but the
// program must end with exactly that exit status.
func status(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N program [args...]")
	}
	want, err := strconv.Atoi(args[0])
	ts.Check(err)

	got := 0
	err = ts.Exec(args[1], args[2:]...)
	if exited, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exited.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}
