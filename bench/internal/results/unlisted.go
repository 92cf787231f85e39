package results

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
)

// The first release kept no manifests. This file works out what they would have
// said, from the names and contents that that release gave its files.

var pageMark = regexp.MustCompile(`(?m)^<title>.* · hotpath</title>`)

// marks tell a file of the results folder from a user's file of the same name.
var marks = map[string]*regexp.Regexp{
	"report.html":     pageMark,
	"report.md":       regexp.MustCompile(`^# Benchmark results`),
	"summary.json":    regexp.MustCompile(`^\{\s+"format": \d+,\s+"machine"`),
	"bench.txt":       regexp.MustCompile(`(?m)\A\z|^Benchmark\S*/impl=\S+ \d+ \S+ ns/op`), // go test pads with tabs
	"benchstat.txt":   regexp.MustCompile(`│ +sec/op +│`),
	"pages/*.html":    pageMark,
	"pages/style.css": regexp.MustCompile(`^/\* The variants' colours`),
	"charts/*.svg":    regexp.MustCompile(`^<svg xmlns="http://www.w3.org/2000/svg" class="chart"`),
}

// linkedFrom names the file that links to every page or chart. A user's copy of
// one has its mark, but no link.
var linkedFrom = map[string]string{"pages/*.html": "report.html", "charts/*.svg": "report.md"}

// unlistedResults returns the files that hotpath wrote into a run's results folder.
func unlistedResults(dir string, _ *record.Run) []string {
	names := []string{record.SamplesFile}
	for pattern, mark := range marks {
		var index []byte
		if linkedFrom[pattern] != "" {
			index, _ = os.ReadFile(filepath.Join(dir, linkedFrom[pattern])) // without it, the mark decides
		}
		entries, _ := os.ReadDir(filepath.Join(dir, path.Dir(pattern))) // a folder that is missing has none
		for _, entry := range entries {
			name := path.Join(path.Dir(pattern), entry.Name())
			if matched, _ := path.Match(pattern, name); !matched || !isPlainFile(dir, name) {
				continue
			}
			content, err := os.ReadFile(filepath.Join(dir, name))
			if err == nil && mark.Match(content) && (index == nil || bytes.Contains(index, []byte(name))) {
				names = append(names, name)
			}
		}
	}
	return names
}

// unlistedProfiles returns the names that hotpath may have used in a run's profiles folder.
func unlistedProfiles(_ string, run *record.Run) []string {
	var names []string
	for _, c := range run.Comparisons {
		for _, p := range c.Profiles {
			stem := strings.TrimSuffix(p.CPU, ".cpu.pb.gz")
			names = append(names, p.CPU, p.Allocs, stem+".cpu.html", stem+".allocs.html", stem+".diff.html", stem+".cpu.js",
				path.Join(path.Dir(p.CPU), "sources.json.gz"), "flame.js", "flame.css")
		}
	}
	return names
}

// inferManifest lists the files of dir that belong to the run in resultsDir. It
// is empty unless that is a run.
func inferManifest(dir, resultsDir string, unlisted func(string, *record.Run) []string) (manifest, error) {
	run, err := record.Load(resultsDir)
	if err != nil {
		return manifest{}, nil //nolint:nilerr // what cannot be read as a run is not known to be ours
	}
	return manifestOf(dir, slices.DeleteFunc(unlisted(dir, run), func(name string) bool { return !isPlainFile(dir, name) }))
}
