// Package results keeps runs on disk, and is the only writer under results/ and
// profiles/. A run is new, written again, merged from several, or read from text.
package results

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// Options are the settings of `hotpath report`.
type Options struct {
	Out, Name string // of a new run; both empty to leave a lone run where it is
	Force     bool
	Key       string // that tells variants apart in text
	Stdin     io.Reader
	Stderr    io.Writer
}

// Report writes the files for the runs and texts that args name, and returns
// their summary and where they are. On failure every earlier run is as it was.
func Report(ctx context.Context, args []string, o Options) (*stats.Summary, record.Folders, error) {
	out, name := cmp.Or(o.Out, "."), cmp.Or(o.Name, record.Latest)
	inputs, err := locateAll(args, out)
	if err != nil {
		return nil, record.Folders{}, err
	}
	if len(inputs) == 1 && inputs[0].isRun {
		at, err := foldersOf(inputs[0].path)
		if err != nil {
			return nil, at, err
		}
		name = cmp.Or(o.Name, at.Name)
		if o.Out+o.Name == "" || same(at.Results, record.At(out, name).Results) {
			summary, err := again(ctx, at, o.Stderr)
			return summary, at, err
		}
	}
	return anew(ctx, inputs, out, name, o)
}

// anew makes a new run of the inputs.
func anew(ctx context.Context, inputs []input, out, name string, o Options) (*stats.Summary, record.Folders, error) {
	at := record.At(out, name)
	for _, in := range inputs {
		if inside(in.path, at.Results) || inside(in.path, at.Profiles) {
			return nil, at, fmt.Errorf("the new run %s would replace its input %s: choose another --name or --out", at.Results, in.path)
		}
	}
	parts, err := load(inputs, o.Key, o.Stdin)
	if err != nil {
		return nil, at, err
	}
	draft, err := NewDraft(out, name, o.Force)
	if err != nil {
		return nil, at, err
	}
	defer draft.Close()
	run, err := merge(parts, draft.Profiles)
	if err != nil {
		return nil, at, err
	}
	if len(run.Comparisons) == 0 {
		return nil, at, errors.New("these runs measured nothing")
	}
	summary, err := Write(ctx, run, draft.Folders, o.Stderr)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, at, err
	}
	at, err = draft.Publish()
	return summary, at, err
}

// again writes a run's files aside, and then moves each over the old one. The
// folder itself stays, with anything that its user has added.
func again(ctx context.Context, at record.Folders, stderr io.Writer) (*stats.Summary, error) {
	stage, release, err := stageFor(at)
	if err != nil {
		return nil, err
	}
	defer release()
	run, err := record.Load(at.Results)
	if err != nil {
		return nil, err
	}
	summary, err := Write(ctx, run, stage, stderr)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	// The samples stay as the release that measured them wrote them.
	if err := os.Remove(filepath.Join(stage.Results, record.SamplesFile)); err != nil {
		return nil, err
	}
	if stage.Profiles != at.Profiles {
		err = moveFiles(stage.Profiles, at.Profiles)
	}
	if err != nil {
		return nil, err
	}
	for _, pattern := range []string{"pages/*.html", "pages/*.css", "charts/*.svg"} {
		names, _ := fs.Glob(os.DirFS(at.Results), pattern) // the patterns are well formed
		for _, name := range names {
			if !exists(filepath.Join(stage.Results, name)) {
				_ = os.Remove(filepath.Join(at.Results, name))
			}
		}
	}
	return summary, moveFiles(stage.Results, at.Results)
}

// stageFor returns folders in which to write a run's files again. Under
// results/ they are a draft, whose lock keeps `hotpath bench` away meanwhile.
func stageFor(at record.Folders) (stage record.Folders, release func(), err error) {
	dir := filepath.Join(at.Results, "..", "..")
	if strings.HasPrefix(at.Name, ".") || !same(at.Results, record.At(dir, at.Name).Results) {
		stage = at
		stage.Results, err = os.MkdirTemp(at.Results, ".new")
		return stage, func() { _ = os.RemoveAll(stage.Results) }, err
	}
	draft, err := NewDraft(dir, at.Name, true)
	if err != nil {
		return stage, nil, err
	}
	stage = draft.Folders
	if !exists(at.Profiles) {
		stage.Profiles = at.Profiles // so that the report finds them missing, not empty
	} else if err := os.CopyFS(draft.Profiles, os.DirFS(at.Profiles)); err != nil {
		draft.Close()
		return stage, nil, err
	}
	return stage, draft.Close, nil
}

func moveFiles(from, to string) error {
	return fs.WalkDir(os.DirFS(from), ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if d.IsDir() {
			return os.MkdirAll(filepath.Join(to, path), 0o755)
		}
		return os.Rename(filepath.Join(from, path), filepath.Join(to, path))
	})
}
