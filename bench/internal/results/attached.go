package results

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
)

// attachedFolder, in a run's results folder, holds files that are neither samples
// nor made from them, such as the code that was measured.
const attachedFolder = "attached"

// Attach saves a file with the run, and returns where it will be once that is published.
func (d *Draft) Attach(name string, content []byte) (path string, err error) {
	return filepath.Join(d.final.Results, attachedFolder, name), writeFile(filepath.Join(d.Results, attachedFolder), name, content)
}

// Attached reads a file that was saved with a run, which is named as for
// `hotpath report`. The error is [fs.ErrNotExist] only if the run exists and lacks it.
func Attached(run, out, name string) ([]byte, error) {
	in, err := locate(run, out)
	if err != nil {
		return nil, err
	}
	if !in.isRun || !hasSamples(in.path) {
		return nil, fmt.Errorf("%s is not a saved run; a run is a folder such as results/latest", run)
	}
	return os.ReadFile(filepath.Join(in.path, attachedFolder, name))
}

// copyAttached gives a merged run the files that all its parts have alike. Any
// other would pass for true of the whole.
func copyAttached(parts []part, d *Draft) error {
	var common manifest
	for i, p := range parts {
		if p.Results == "" {
			return nil
		}
		dir := filepath.Join(p.Results, attachedFolder)
		if i == 0 {
			names, err := filesIn(dir)
			if err != nil {
				return err
			}
			if common, err = manifestOf(dir, names); err != nil {
				return err
			}
		}
		maps.DeleteFunc(common, func(name, _ string) bool { return !common.unchanged(dir, name) })
	}
	for name := range common {
		content, err := fs.ReadFile(os.DirFS(filepath.Join(parts[0].Results, attachedFolder)), name)
		if err != nil {
			return err
		}
		if _, err := d.Attach(name, content); err != nil {
			return err
		}
	}
	return nil
}
