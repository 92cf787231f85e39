package results

import (
	"maps"
	"path"
	"path/filepath"
)

// attachedFolder, in a run's results folder, holds files that are neither samples
// nor made from them, such as a profile for the compiler.
const attachedFolder = "attached"

// Attach saves a file with the run.
func (d *Draft) Attach(name string, content []byte) error {
	return writeFile(d.Results, path.Join(attachedFolder, name), content)
}

// copyAttached gives a merged run the files that all its parts have alike. Any
// other would pass for true of the whole.
func copyAttached(parts []part, d *Draft) error {
	var common manifest
	for i, p := range parts {
		if p.Results == "" {
			return nil
		}
		if i == 0 {
			names, err := plainFilesIn(p.Results, attachedFolder)
			if err != nil {
				return err
			}
			if common, err = manifestOf(p.Results, names); err != nil {
				return err
			}
		}
		maps.DeleteFunc(common, func(name, _ string) bool { return !common.unchanged(p.Results, name) })
	}
	for name := range common {
		if err := copyFile(filepath.Join(parts[0].Results, name), d.Results, name); err != nil {
			return err
		}
	}
	return nil
}
