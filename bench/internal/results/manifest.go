package results

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// manifestFile is not hidden, since CI uploads and `cp *` leave hidden files behind.
const manifestFile = "hotpath.sum"

// A manifest lists the files that hotpath wrote into a folder: each one's
// SHA-256, by its path with slashes. On disk it has the format of sha256sum.
type manifest map[string]string

// readManifest returns nil if there is no such file.
func readManifest(path string) (manifest, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	m := manifest{}
	for line := range strings.Lines(string(text)) {
		sum, name, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "  ")
		if len(sum) != 2*sha256.Size || !filepath.IsLocal(name) {
			return nil, fmt.Errorf("%s is not the list of files that hotpath wrote: move it away", path)
		}
		m[name] = sum
	}
	return m, nil
}

func (m manifest) encode() []byte {
	var text []byte
	for _, name := range slices.Sorted(maps.Keys(m)) {
		text = fmt.Appendf(text, "%s  %s\n", m[name], name)
	}
	return text
}

// manifestOf lists the named files of dir as they are now.
func manifestOf(dir string, names []string) (manifest, error) {
	m := manifest{}
	for _, name := range names {
		sum, err := checksum(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		m[name] = sum
	}
	return m, nil
}

// unchanged reports whether the list has the file of dir, as it is now.
func (m manifest) unchanged(dir, name string) bool {
	if m[name] == "" || !isPlainFile(dir, name) {
		return false
	}
	sum, err := checksum(filepath.Join(dir, name))
	return err == nil && sum == m[name]
}

func checksum(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}
