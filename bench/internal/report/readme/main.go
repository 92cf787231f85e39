// Readme rewrites the README's headline figures from the reference run, so that
// none is typed by hand. scripts/reference.sh runs it in the project's root.
package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/report/markdown"
	"example.com/hotpath/bench/internal/report/view"
	"example.com/hotpath/bench/internal/stats"
)

const (
	runName   = "reference"
	mostBytes = 8_000_000 // every reference run stays in the history for good

	startMark = "<!-- headline:start -->"
	endMark   = "<!-- headline:end -->"
)

func main() {
	if err := update("."); err != nil {
		fmt.Fprintln(os.Stderr, "readme:", err)
		os.Exit(1)
	}
}

func update(root string) error {
	at := record.At(root, runName)
	run, err := record.Load(at.Results)
	if err != nil {
		return err
	}
	if err := checkSize(at); err != nil {
		return err
	}
	file := filepath.Join(root, "README.md")
	old, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	before, rest, started := strings.Cut(string(old), startMark)
	_, after, ended := strings.Cut(rest, endMark)
	if !started || !ended {
		return fmt.Errorf("%s needs a line %s and then a line %s", file, startMark, endMark)
	}
	report := view.New(stats.Analyze(run))
	if err := report.LoadProfiles(at.Profiles); err != nil {
		return err
	}
	headlines := markdown.Headlines(report, "results/"+runName)
	return os.WriteFile(file, []byte(before+startMark+"\n\n"+headlines+"\n\n"+endMark+after), 0o644)
}

func checkSize(at record.Folders) error {
	var total int64
	for _, dir := range []string{at.Results, at.Profiles} {
		err := filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
			if err == nil && !info.IsDir() {
				total += info.Size()
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	if total >= mostBytes {
		return fmt.Errorf("%s and %s hold %d bytes, and must stay under %d to be committed", at.Results, at.Profiles, total, mostBytes)
	}
	return nil
}
