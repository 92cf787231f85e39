package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestTutorial runs the commands of docs/tutorial.md on the files and edits
// that it shows, and looks for the output that it quotes.
func TestTutorial(t *testing.T) {
	page, err := os.ReadFile("../../../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	var script, files strings.Builder
	var file, source string // the latest that the page has shown
	save := func(path, text string) { files.WriteString("-- " + path + " --\n" + text) }
	quickly := strings.NewReplacer("/path/to/hotpath", "$HOTPATH_SRC", "hotpath bench .", "hotpath bench . --builds 2")
	script.WriteString("mkdir search\ncd search\n")
	blocks := regexp.MustCompile("(?s)(?:`(\\w+\\.go)`:\\s+)?```(\\w+)\n(.*?)```")
	for i, block := range blocks.FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r", ""), -1) {
		switch language, text := block[2], block[3]; language {
		case "sh":
			for command := range strings.Lines(text) {
				script.WriteString("exec " + quickly.Replace(command))
			}
			continue
		case "text":
			fmt.Fprintf(&script, "stdout '%s'\n", strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(text)), " ", `\s+`))
			continue
		case "go":
			file, source = block[1], text
		case "diff":
			for _, edit := range regexp.MustCompile(`-(.*)\n\+(.*)`).FindAllStringSubmatch(text, -1) {
				source = strings.Replace(source, edit[1], edit[2], 1)
			}
		}
		save(fmt.Sprint("block", i), source)
		fmt.Fprintf(&script, "cp ../block%d %s\n", i, file)
		if file == "search_test.go" {
			save("broken/"+file, strings.Replace(source, ">=", ">", 1))
		}
	}
	script.WriteString(`stdout '^head: .*, no allocation'
stdout '^  1,?000 allocs/op'
exists results/latest/report.html

# The page's other way to find the library, and its broken variant.
cd ../broken
exec go mod init search
exec go work init . $HOTPATH_SRC
status 1 hotpath bench .
stderr 'bisect disagrees with scan'
`)
	script.WriteString(files.String())

	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "tutorial.txtar"), []byte(script.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	runScripts(t, dir)
}
