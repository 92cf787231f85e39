// Package report presents a run: as files in its results folder, and in the
// terminal. Package view decides what is said; the other subpackages each
// write one format.
package report

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/term"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/report/export"
	"example.com/hotpath/bench/internal/report/terminal"
	"example.com/hotpath/bench/internal/report/view"
	"example.com/hotpath/bench/internal/stats"
)

// Write fills the run's results folder.
func Write(s *stats.Summary, at record.Folders) error {
	var summary, text bytes.Buffer
	if err := errors.Join(export.Summary(&summary, s), export.BenchText(&text, s.Run)); err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(at.Results, "summary.json"), summary.Bytes(), 0o644),
		os.WriteFile(filepath.Join(at.Results, "bench.txt"), text.Bytes(), 0o644))
}

// Terminal prints the summary within 100 columns.
func Terminal(w io.Writer, s *stats.Summary, colour bool) error {
	return terminal.Write(w, view.New(s), colour)
}

// Colour reports whether w is a terminal whose user has not asked for no colour.
func Colour(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}
