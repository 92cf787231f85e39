package toolchain

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/google/pprof/profile"
)

// Optimize has a side that is not yet compiled built with a CPU profile.
func (s *Side) Optimize(cpu []byte, name string) error {
	file := filepath.Join(s.folder, name)
	s.Flags = append(s.Flags, "-pgo="+file)
	return os.WriteFile(file, cpu, 0o644)
}

// ForPrograms makes a CPU profile of the side's test binaries fit for `go build`
// too. The compiler finds functions by name, and those of package main are
// named by its import path in a test. So each sample is there twice, once under each name.
func (s *Side) ForPrograms(cpu []byte) ([]byte, error) {
	var prefixes []string
	for _, p := range s.Packages {
		if p.isMain {
			folder, last := path.Split(p.ImportPath)
			prefixes = append(prefixes, regexp.QuoteMeta(folder+strings.ReplaceAll(last, ".", "%2e")))
		}
	}
	if len(prefixes) == 0 {
		return cpu, nil
	}
	inTests, err := profile.ParseData(cpu)
	if err != nil {
		return nil, err
	}
	inMain := regexp.MustCompile(`(^|[^\w./-])(?:` + strings.Join(prefixes, "|") + `)\.`)
	inPrograms := inTests.Copy()
	for _, f := range inPrograms.Function {
		f.Name = inMain.ReplaceAllString(f.Name, "${1}main.")
		f.SystemName = f.Name
	}
	for _, location := range inPrograms.Location {
		location.Address, location.Mapping = 0, nil // or merging takes it for the original
	}
	both, err := profile.Merge([]*profile.Profile{inTests, inPrograms})
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	err = both.Write(&data)
	return data.Bytes(), err
}
