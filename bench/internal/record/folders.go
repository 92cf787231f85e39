package record

import "path/filepath"

// Latest is the default name of a run, and the only one replaced unasked.
const Latest = "latest"

// Folders are where a run's files are.
type Folders struct {
	Name     string // of the run; links from a report go to ../../profiles/Name/
	Results  string
	Profiles string // need not exist
}

// At returns the folders of the run with the given name under dir.
func At(dir, name string) Folders {
	return Folders{
		Name:     name,
		Results:  filepath.Join(dir, "results", name),
		Profiles: filepath.Join(dir, "profiles", name),
	}
}

// Beside returns the folders of the run whose results folder is given.
func Beside(resultsDir string) (Folders, error) {
	abs, err := filepath.Abs(resultsDir)
	if err != nil {
		return Folders{}, err
	}
	name := filepath.Base(abs)
	return Folders{Name: name, Results: resultsDir, Profiles: filepath.Join(resultsDir, "..", "..", "profiles", name)}, nil
}
