package reach

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

//go:embed source/ring.go.txt
var loggerSource []byte

// These must fit loggerSource.
const (
	envLog       = "HOTPATH_REACH_LOG"
	maxFunctions = 1 << 20
	counters     = 1 << 16
)

// writeOverlay writes instrumented copies of files into a folder, and returns the
// file to pass to -overlay. The functions are logged by their index.
func writeOverlay(b *build, files []*sourceFile, functions []*function, folder string) (string, error) {
	if len(functions) > maxFunctions {
		return "", fmt.Errorf("there are over %d functions", maxFunctions)
	}
	numbers := map[*function]int{}
	for i, f := range functions {
		numbers[f] = i
	}
	texts := map[string][]byte{filepath.Join(b.packages["testing"].Dir, "..", "container", "ring", "hotpath.go"): loggerSource}
	for _, file := range files {
		if texts[file.path] == nil && len(file.functions) > 0 {
			texts[file.path] = file.instrumented(numbers)
		}
	}
	replace := maps.Clone(b.overlay)
	for i, path := range slices.Sorted(maps.Keys(texts)) {
		replace[path] = filepath.Join(folder, fmt.Sprint(i, ".go"))
		if err := os.WriteFile(replace[path], texts[path], 0o644); err != nil {
			return "", err
		}
	}
	text, err := json.Marshal(map[string]any{"Replace": replace})
	path := filepath.Join(folder, "overlay.json")
	return path, errors.Join(err, os.WriteFile(path, text, 0o644))
}

// instrumented returns the file's text with a counter in each block, and a call of
// the logger in each function that has a number. It adds no line.
func (s *sourceFile) instrumented(numbers map[*function]int) []byte {
	added := map[int]string{s.clauseEnd: `; import _hotpath "container/ring"`}
	for i, at := range s.blocks {
		added[at] = fmt.Sprintf("_hotpath.HotpathCounts[%d]++;", s.counter(i))
	}
	for _, f := range s.functions {
		if number, ok := numbers[f]; ok {
			added[f.body] += fmt.Sprintf("_hotpath.HotpathEnter(%d);", number)
		}
		if f.b != "" && f.b != "_" {
			added[f.body] += fmt.Sprintf("defer _hotpath.HotpathBenchmark(%s.Name())();", f.b)
		}
	}
	var text bytes.Buffer
	copied := 0
	for _, at := range slices.Sorted(maps.Keys(added)) {
		text.Write(s.text[copied:at])
		text.WriteString(added[at])
		copied = at
	}
	text.Write(s.text[copied:])
	return text.Bytes()
}

// counter returns that of a block, which another may share. It goes by the file's
// name, so that the build cache keeps what an edit elsewhere leaves alone.
func (s *sourceFile) counter(block int) int {
	return (int(crc32.ChecksumIEEE([]byte(s.name))%counters) + block) % counters
}
