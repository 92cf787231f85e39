package toolchain

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/google/pprof/profile"

	"example.com/hotpath/bench/internal/record/redact"
)

func TestAnOldGoIsRefusedByName(t *testing.T) {
	for version, refused := range map[string]bool{
		"go1.24.13": true, "go1.9": true, "go1.25rc1 X:boringcrypto": true,
		"go1.26rc1": false, "go1.27.0-X:nogreenteagc": false, "devel go1.28-abcdef": false,
	} {
		if err := checkRelease(version); (err != nil) != refused || refused && !strings.Contains(err.Error(), version) {
			t.Errorf("%s: %v", version, err)
		}
	}
}

func TestNoHomeIsNeeded(t *testing.T) {
	project(t, "a_test.go", printing("V", "1"))
	t.Setenv("GOCACHE", strings.TrimSpace(command(t, "go", "env", "GOCACHE")))
	for _, name := range []string{"HOME", "GOPATH", "GOMODCACHE"} {
		t.Setenv(name, "")
	}
	wantValues(t, []*Side{workingTree(t, ".")}, "1")
}

func TestAMaskedSetting(t *testing.T) {
	for text, want := range map[string]string{
		"GOGC=400 WORKERS=4 -tags=a pgo":           "GOGC=400 WORKERS=4 -tags=a pgo",
		`KEY="two words" 'OTHER=a b' GOAMD64=v3`:   "KEY=MASKED1 OTHER=MASKED2 GOAMD64=v3",
		"-ldflags=-X main.token=abc -s DATA=/a/b":  "-ldflags=-X main.token=MASKED2 -s DATA=MASKED1",
		`"/home/a b/go" GOFLAGS=-pgo=/home/a/b.pb`: `"go" GOFLAGS=-pgo=b.pb`,
	} {
		if got := (Setting{Text: text}).Masked(new(redact.Masker)); got != want {
			t.Errorf("%s is saved as %s, want %s", text, got, want)
		}
	}
}

func TestAProfileNamesPackageMainAsGoBuildDoes(t *testing.T) {
	taken := &profile.Profile{SampleType: []*profile.ValueType{{Type: "samples"}}, PeriodType: &profile.ValueType{}, Sample: []*profile.Sample{{Value: []int64{1}}}}
	for i, name := range []string{"m/tool%2ev2.(*T).area", "other/m/tool%2ev2.F", "m/lib.F"} {
		f := &profile.Function{ID: uint64(i + 1), Name: name}
		location := &profile.Location{ID: f.ID, Address: f.ID, Line: []profile.Line{{Function: f}}}
		taken.Function, taken.Location = append(taken.Function, f), append(taken.Location, location)
	}
	taken.Sample[0].Location = taken.Location
	var data bytes.Buffer
	check(t, taken.Write(&data))
	side := Side{Packages: []*Package{{ImportPath: "m/tool.v2", isMain: true}, {ImportPath: "m/lib"}}}
	fitted, err := side.ForPrograms(data.Bytes())
	check(t, err)
	saved, err := profile.ParseData(fitted)
	check(t, err)
	var stacks []string
	for _, sample := range saved.Sample {
		stack := ""
		for _, location := range sample.Location {
			stack += location.Line[0].Function.Name + " "
		}
		stacks = append(stacks, stack)
	}
	if want := []string{"m/tool%2ev2.(*T).area other/m/tool%2ev2.F m/lib.F ", "main.(*T).area other/m/tool%2ev2.F m/lib.F "}; !slices.Equal(stacks, want) {
		t.Errorf("stacks %q, want %q", stacks, want)
	}
}
