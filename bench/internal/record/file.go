package record

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// SamplesFile is the name of a saved Run in its folder under results/.
const SamplesFile = "samples.json.gz"

// Save writes the run into a results folder.
func (r *Run) Save(resultsDir string) error {
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	if err := errors.Join(json.NewEncoder(zip).Encode(r), zip.Close()); err != nil {
		return fmt.Errorf("encoding the samples: %w", err)
	}
	return os.WriteFile(filepath.Join(resultsDir, SamplesFile), packed.Bytes(), 0o644)
}

// Load reads the run in a results folder. Its errors name the file.
func Load(resultsDir string) (*Run, error) {
	path := filepath.Join(resultsDir, SamplesFile)
	packed, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such file; a run is a folder such as results/latest", path)
	}
	if err != nil {
		return nil, err
	}
	run, err := decode(packed)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return run, nil
}

func decode(packed []byte) (*Run, error) {
	text, err := unzip(packed)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errors.New("the file is cut off")
	}
	if err != nil {
		return nil, fmt.Errorf("the file is damaged: %w", err)
	}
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
	if err = json.Unmarshal(text, run); err == nil {
		err = run.validate()
	}
	if err != nil {
		return nil, fmt.Errorf("the file is damaged: %w", err)
	}
	return run, nil
}

func unzip(packed []byte) ([]byte, error) {
	zip, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(zip)
}
