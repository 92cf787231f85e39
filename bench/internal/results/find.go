package results

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/hotpath/bench/internal/record"
)

// Find returns the folders of the saved run with the given name under dir.
func Find(dir, name string) (record.Folders, error) {
	at := record.At(dir, name)
	found, err := holdsRun(at.Results)
	if err == nil && !found {
		err = noSuchRun(at.Results, dir)
	}
	return at, err
}

// holdsRun reports whether a folder holds a run, once it has undone a replacement that a kill left half done.
func holdsRun(results string) (bool, error) {
	if exists(filepath.Join(results, swapMark)) {
		at, err := foldersOf(results)
		if err != nil {
			return false, err
		}
		d, err := open(at, ownsProfiles(at))
		if err != nil {
			return false, err
		}
		d.created = append(d.created, at.Profiles) // if the killed run made it, it is now empty
		d.Close()
	}
	return hasSamples(results), nil
}

func hasSamples(results string) bool { return exists(filepath.Join(results, record.SamplesFile)) }

// ownsProfiles reports whether a saved run has a profiles folder that hotpath may
// write to. A run from elsewhere may have a link there, which leads to the user's files.
func ownsProfiles(at record.Folders) bool {
	info, err := os.Lstat(at.Profiles)
	return err == nil && info.IsDir() && inside(at.Profiles, filepath.Join(at.Profiles, "..", ".."))
}

// noSuchRun names the runs that there are under dir instead.
func noSuchRun(name, dir string) error {
	var names []string
	parent := filepath.Dir(record.At(dir, record.Latest).Results)
	entries, _ := os.ReadDir(parent) // a folder that is missing has none
	for _, entry := range entries {
		if hasSamples(filepath.Join(parent, entry.Name())) {
			names = append(names, entry.Name())
		}
	}
	if len(names) == 0 {
		return fmt.Errorf("%s: no such run or file; a run is a folder such as results/latest, which hotpath bench makes", name)
	}
	return fmt.Errorf("%s: no such run or file; the runs in %s are %s", name, parent, strings.Join(names, ", "))
}
