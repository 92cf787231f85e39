package toolchain

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
)

func snapshot(t *testing.T, patterns ...string) []byte {
	t.Helper()
	saved, err := workingTree(t, patterns...).Snapshot(t.Context())
	check(t, err)
	return saved
}

func restored(t *testing.T, saved []byte, patterns ...string) []*Side {
	t.Helper()
	tree := workingTree(t, patterns...)
	base, err := tree.Restore(t.Context(), saved, "old")
	check(t, err)
	return []*Side{base, tree}
}

func TestASnapshotHoldsTheChangesThatCountAndNoOthers(t *testing.T) {
	project(t, "a.go", "package m; const A = 1", "gone.go", "package m; const B = 0", "same.go", "package m", "README", "",
		"read_test.go", "package m; import \"os\"; func read(name string) string { text, _ := os.ReadFile(name); return string(text) }",
		"a_test.go", printing("V", `A, B, read("testdata/in.txt")`))
	commit(t)
	check(t, os.Remove("gone.go"))
	write(t, "a.go", "package m; const A = 2", "b.go", "package m; const B = 3", "testdata/in.txt", " then", "README", "edited",
		".env", "private", "testdata/private.txt", "private", "scratch/main.go", "package main")
	saved := snapshot(t, ".")
	archive, _, err := unpack(saved)
	check(t, err)
	var names []string
	for _, file := range archive.File {
		names = append(names, file.Name)
	}
	if want := []string{"files/README", "files/a.go", "files/b.go", manifestName}; !slices.Equal(names, want) {
		t.Errorf("it holds %q, want %q", names, want)
	}
	if !bytes.Equal(saved, snapshot(t, ".")) {
		t.Error("the same code gives two snapshots")
	}

	check(t, os.Remove("b.go"))
	write(t, "a.go", "package m; const A, B = 4, 5", "testdata/in.txt", " now", "scratch/a_test.go", "package main; import \"testing\"; func BenchmarkW(*testing.B) {}")
	commit(t)
	sides := restored(t, saved, "./...")
	wantValues(t, []*Side{sides[0]}, "2 3 now")
	if got := Benchmarks(sides)[1].Absent[0]; got != "its package was not built in the run old" {
		t.Errorf("of a package that the run did not build: %q", got)
	}
}

func TestARestoredSideGetsANewBenchmark(t *testing.T) {
	project(t, "a.go", "package m; const V = 1", "a_test.go", printing("V", "V"))
	saved := snapshot(t, ".")
	write(t, "a.go", "package m; const V = 2", "b_test.go", printing("W", "-V"))
	wantValues(t, restored(t, saved, "."), "1", "2", "-1", "-2")
}

func TestASnapshotNeedsNoRepository(t *testing.T) {
	project(t, "lib/a.go", "package lib; const V = 1", "app/a_test.go", printing("V", "lib.V", "m/lib"))
	t.Chdir("app")
	saved := snapshot(t, ".")
	write(t, "../lib/a.go", "package lib; const V = 2")
	sides := restored(t, saved, ".")
	wantValues(t, sides, "1", "2")
	wantWarnings(t, sides)
}

func TestWhatASnapshotCannotRestoreIsSaid(t *testing.T) {
	project(t, "go.mod", goMod+"require out v0.0.0\nreplace out => ../out\n", "../out/go.mod", "module out\n", "../out/a.go", "package out; const V = 1",
		"a_test.go", printing("V", "out.V", "out"))
	commit(t)
	large := "package m //" + strings.Repeat("x", largestKept)
	write(t, "large.go", large)
	saved := snapshot(t, ".")
	write(t, "../out/a.go", "package out; const V = 2")
	wantWarnings(t, restored(t, saved, "."), "code outside the repository or module may have changed since the run old, and both sides have it as it is now")

	wantError := func(saved []byte, want string) {
		t.Helper()
		if _, err := workingTree(t, ".").Restore(t.Context(), saved, "old"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
	write(t, "large.go", large+"y")
	wantError(saved, "large.go was too large to be saved")
	wantError(saved[:len(saved)/2], "is damaged")
	check(t, os.RemoveAll(".git"))
	wantError(saved, "a commit that is not here")
}
