// Package report presents a run: as files in its results folder, and in the
// terminal. Package view decides what is said; the other subpackages each
// write one format.
package report

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"os"

	"golang.org/x/term"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/report/export"
	"example.com/hotpath/bench/internal/report/markdown"
	"example.com/hotpath/bench/internal/report/terminal"
	"example.com/hotpath/bench/internal/report/view"
	"example.com/hotpath/bench/internal/report/web"
	"example.com/hotpath/bench/internal/stats"
)

// Files returns the report, by each file's path in the run's results folder, and
// the flame graphs, by their paths in its profiles folder. It writes nothing.
func Files(s *stats.Summary, at record.Folders) (files, flames map[string][]byte, err error) {
	r := view.New(s)
	if err := r.LoadProfiles(at.Profiles); err != nil {
		return nil, nil, err
	}
	files, err = web.Files(r, at.Name)
	if err != nil {
		return nil, nil, err
	}
	maps.Copy(files, markdown.Files(r, at.Name))
	if r.Revisions() {
		files["comment.md"] = markdown.Comment(r)
	}
	var summary, text bytes.Buffer
	if err := errors.Join(export.Summary(&summary, s), export.BenchText(&text, s.Run)); err != nil {
		return nil, nil, err
	}
	files["summary.json"], files["bench.txt"] = summary.Bytes(), text.Bytes()

	flames, err = web.Flames(r, at.Name)
	return files, flames, err
}

// Terminal prints the report within 100 columns. Unless it is verbose, a long
// report is cut down to its opening.
func Terminal(w io.Writer, s *stats.Summary, at record.Folders, verbose bool) error {
	r := view.New(s)
	if err := r.LoadProfiles(at.Profiles); err != nil {
		return err
	}
	return terminal.Write(w, r, terminal.Options{Colour: colour(w), Verbose: verbose})
}

// colour reports whether w is a terminal whose user has not asked for no colour.
func colour(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}
