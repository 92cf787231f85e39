package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestLongTutorial runs the commands of docs/tutorial.md on the files and edits
// that it shows, and looks for the output that it quotes.
func TestLongTutorial(t *testing.T) {
	skipUnlessLong(t)
	page, err := os.ReadFile("../../../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	var script, files strings.Builder
	sources := map[string]string{}
	var file string
	save := func(path, text string) { files.WriteString("-- " + path + " --\n" + text) }
	quickly := strings.NewReplacer("/path/to/hotpath", "$HOTPATH_SRC", "hotpath bench .", "hotpath bench . --builds 2")
	script.WriteString("mkdir tally\ncd tally\n")
	blocks := regexp.MustCompile("(?s)(?:`(\\w+\\.go)`:\\s+)?```(\\w+)\n(.*?)```")
	for i, block := range blocks.FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r", ""), -1) {
		switch language, text := block[2], block[3]; language {
		case "sh":
			for command := range strings.Lines(text) {
				script.WriteString("exec " + quickly.Replace(command))
				if strings.HasPrefix(command, "hotpath cover") {
					script.WriteString("stdout 'parse .* Total'\n")
				}
				if strings.HasSuffix(command, "--vs base\n") {
					script.WriteString("stdout '^head: .*, no allocation'\nstdout '^  1,?000 allocs/op'\n")
				}
			}
			continue
		case "text":
			fmt.Fprintf(&script, "stdout '%s'\n", strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(text)), " ", `\s+`))
			continue
		case "go":
			file = block[1]
			sources[file] = text
		case "diff":
			file = "main.go"
			for _, edit := range regexp.MustCompile(`-(.*)\n\+(.*)`).FindAllStringSubmatch(text, -1) {
				sources[file] = strings.Replace(sources[file], edit[1], edit[2], 1)
			}
		}
		save(fmt.Sprint("block", i), sources[file])
		fmt.Fprintf(&script, "cp ../block%d %s\n", i, file)
		if file == "search_test.go" {
			save("broken/"+file, strings.Replace(sources[file], ">=", ">", 1))
		}
	}
	script.WriteString(`stdout '^bisect: '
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
