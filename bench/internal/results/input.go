package results

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/benchtext"
)

// stdin is the argument that stands for text on standard input.
const stdin = "-"

// An input is a saved run's results folder, or a file of text.
type input struct {
	path  string
	isRun bool
}

// locateAll finds what the arguments name. Bare names are looked for under the
// current folder, and then under out.
func locateAll(args []string, out string) ([]input, error) {
	var inputs []input
	for _, arg := range args {
		in, err := locate(arg, out)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(inputs, func(other input) bool { return other == in || same(other.path, in.path) }) {
			return nil, fmt.Errorf("%s is given twice", in.path)
		}
		inputs = append(inputs, in)
	}
	return inputs, nil
}

func locate(arg, out string) (input, error) {
	if arg == stdin {
		return input{path: arg}, nil
	}
	if filepath.Base(arg) == record.SamplesFile {
		arg = filepath.Dir(arg)
	}
	info, err := os.Stat(arg)
	if err == nil && !info.IsDir() {
		return input{path: arg}, nil
	}
	candidates := []string{arg, record.At(arg, record.Latest).Results}
	if filepath.Base(arg) == arg {
		candidates = append(candidates, record.At(".", arg).Results, record.At(out, arg).Results)
	}
	for _, folder := range candidates {
		if found, err := holdsRun(folder); found || err != nil {
			return input{path: folder, isRun: true}, err
		}
	}
	if err == nil && exists(filepath.Dir(record.At(arg, record.Latest).Results)) {
		return input{}, noSuchRun(record.At(arg, record.Latest).Results, arg)
	}
	if err == nil {
		return input{path: arg, isRun: true}, nil // loading it will name the missing file
	}
	if os.IsNotExist(err) {
		err = noSuchRun(arg, out)
	}
	return input{}, err
}

// load reads the inputs. All the texts together make one part, which comes last.
func load(inputs []input, key string, stdinText io.Reader) ([]part, error) {
	var parts []part
	var texts []*benchtext.File
	for _, in := range inputs {
		if !in.isRun {
			text, err := readText(in.path, stdinText)
			if err != nil {
				return nil, err
			}
			texts = append(texts, text)
			continue
		}
		run, err := record.Load(in.path)
		if err != nil {
			return nil, err
		}
		at, err := foldersOf(in.path)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part{run, at})
	}
	if texts != nil {
		run, err := benchtext.Run(texts, key)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part{run: run})
	}
	return parts, nil
}

// foldersOf returns a saved run's folders. One kept as backup/latest would find
// the profiles of a later results/latest, so it is given a folder that is missing.
func foldersOf(results string) (record.Folders, error) {
	at, err := record.Beside(results)
	if err != nil {
		return at, err
	}
	owner := record.At(filepath.Join(results, "..", ".."), at.Name).Results
	if same(owner, results) {
		return at, nil
	}
	theirs, theirErr := os.ReadFile(filepath.Join(owner, record.SamplesFile))
	ours, ourErr := os.ReadFile(filepath.Join(results, record.SamplesFile))
	if theirErr == nil && ourErr == nil && !bytes.Equal(theirs, ours) {
		at.Profiles = filepath.Join(results, ".no-profiles")
	}
	return at, nil
}

func readText(path string, stdinText io.Reader) (*benchtext.File, error) {
	if path == stdin {
		return benchtext.Read(stdinText, "stdin")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return benchtext.Read(file, path)
}
