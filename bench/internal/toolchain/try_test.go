package toolchain

import (
	"fmt"
	"strings"
	"testing"
)

func TestParseSetting(t *testing.T) {
	for text, want := range map[string]string{
		"GOGC=400":                        `["GOGC=400"] [] "" false`,
		" GOGC=off  -race pgo":            `["GOGC=off"] ["-race"] "" true`,
		"-gcflags=-N -l GOAMD64=v3":       `["GOAMD64=v3"] ["-gcflags=-N -l"] "" false`,
		`-gcflags='all=-N -l' --tags a,b`: `[] ["-gcflags=all=-N -l" "-tags=a,b"] "" false`,
		"-ldflags=-X main.v=1 -trimpath":  `[] ["-ldflags=-X main.v=1" "-trimpath"] "" false`,
		`CGO_CFLAGS="-O3 -g" go1.26rc1`:   `["CGO_CFLAGS=-O3 -g" "GOTOOLCHAIN=go1.26rc1"] [] "" false`,
		"/opt/go -pgo=cpu.pprof":          `[] ["-pgo=cpu.pprof"] "/opt/go" false`,
		"":                                "is empty",
		"GOGC=lots":                       "whole number or off",
		"GOAMD64=v9":                      "v1, v2, v3 or v4",
		"GOMAXPROCS=4":                    "--cpu",
		"-o=file":                         "-o is not a build flag",
		"-tags":                           "needs a value",
		"GOGC 400":                        `"GOGC" is no setting`,
	} {
		s, err := ParseSetting(text)
		got := fmt.Sprintf("%q %q %q %v", s.env, s.flags, s.toolchain, s.PGO)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func try(t *testing.T, tree *Side, text string) (*Side, error) {
	t.Helper()
	setting, err := ParseSetting(text)
	check(t, err)
	return tree.Try(t.Context(), setting)
}

func TestASettingReachesTheBuildAndTheBinary(t *testing.T) {
	project(t, "a.go", "//go:build a\n\npackage m; var V, W = \"a\", \"\"", "b.go", "//go:build b\n\npackage m; func init() { V += \"b\" }",
		"a_test.go", printing("V", `V, W, debug.SetGCPercent(100)`, "runtime/debug"))
	t.Setenv("GOFLAGS", "-tags=a")
	t.Setenv("GOGC", "")
	tree := workingTree(t, ".")
	together, err := try(t, tree, "GOGC=400 -tags=b -ldflags=-X m.W=w")
	check(t, err)
	other, err := try(t, tree, `"`+tree.settings["GOROOT"]+`"`)
	check(t, err)
	wantValues(t, []*Side{tree, together, other}, "a100", "abw400", "a100")
	if got := together.describe(); got.Env["GOGC"] != "400" || got.Env["GOMEMLIMIT"] != "off" || len(got.Flags) != 2 {
		t.Errorf("recorded as %+v", got)
	}
}

func TestASettingThatCannotWorkIsRefused(t *testing.T) {
	project(t, "a_test.go", printing("V", "1"))
	tree := workingTree(t, ".")
	for text, want := range map[string]string{
		"GOEXPERIMENT=nonesuch": "unknown GOEXPERIMENT",
		"-gcflags=-nonesuch":    "the go command rejects it",
		"GOMEMLIMIT=lots":       "malformed GOMEMLIMIT",
		"./no/go":               "no such toolchain",
	} {
		if _, err := try(t, tree, text); err == nil || !strings.HasPrefix(err.Error(), "--try "+text) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", text, err, want)
		}
	}
}
