package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestTutorial runs the commands of docs/tutorial.md on the file that it shows.
func TestTutorial(t *testing.T) {
	page, err := os.ReadFile("../../../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := map[string]string{}
	for _, block := range regexp.MustCompile("(?s)```(sh|go)\r?\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		blocks[block[1]] += block[2]
	}
	var script strings.Builder
	script.WriteString("cd search\n")
	quickly := strings.NewReplacer("/path/to/hotpath", "$HOTPATH_SRC", "hotpath bench .", "hotpath bench . --builds 2")
	for command := range strings.Lines(blocks["sh"]) {
		script.WriteString("exec " + quickly.Replace(command))
	}
	script.WriteString(`stdout 'slices\.BinarySearch'
exists results/latest/report.html

# The page's other way to find the library, and its broken variant.
cd ../broken
exec go mod init search
exec go work init . $HOTPATH_SRC
status 1 hotpath bench .
stderr 'bisect disagrees with scan'
`)
	script.WriteString("-- search/search_test.go --\n" + blocks["go"])
	script.WriteString("-- broken/search_test.go --\n" + strings.Replace(blocks["go"], ">=", ">", 1))

	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "tutorial.txtar"), []byte(script.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	runScripts(t, dir)
}
