package record

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// SamplesFile is the name of a saved Run in its folder under results/.
const SamplesFile = "samples.json.gz"

// Encode returns the contents of the run's SamplesFile.
func (r *Run) Encode() ([]byte, error) {
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	if err := errors.Join(json.NewEncoder(zip).Encode(r), zip.Close()); err != nil {
		return nil, fmt.Errorf("encoding the samples: %w", err)
	}
	return packed.Bytes(), nil
}

// Save writes the samples alone into a scratch folder. Package results saves a run for good.
func (r *Run) Save(dir string) error {
	packed, err := r.Encode()
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, SamplesFile), packed, 0o644)
}

// Load reads the run in a results folder. Its errors name the file.
func Load(resultsDir string) (*Run, error) {
	path := filepath.Join(resultsDir, SamplesFile)
	text, err := ReadGzip(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such file; a run is a folder such as results/latest", path)
	}
	if err != nil {
		return nil, err
	}
	var run *Run
	if err = checkObjects(text); err == nil {
		run, err = decode(text)
	}
	if err == nil {
		err = run.CheckLimits()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return run, nil
}

func decode(text []byte) (*Run, error) {
	// The version is read alone first, as a newer format may not fit our types.
	var header struct {
		Format int `json:"format"`
	}
	if err := json.Unmarshal(text, &header); err != nil {
		return nil, fmt.Errorf("the file is damaged: %w", err)
	}
	if header.Format > Format {
		return nil, fmt.Errorf("format %d is newer than this hotpath reads (%d): upgrade hotpath", header.Format, Format)
	}
	run := new(Run)
	err := json.Unmarshal(text, run)
	if err == nil {
		err = errors.Join(run.migrate(text), run.validate())
	}
	if err != nil {
		return nil, fmt.Errorf("the file is damaged: %w", err)
	}
	return run, nil
}
