package store

import (
	"regexp"
	"strings"
	"testing"
)

func TestFileNamesAreSafeAndDistinct(t *testing.T) {
	safe := regexp.MustCompile(`^\w[\w-]{0,59}$`)
	long := strings.Repeat("x", 300)
	names := []string{"a", "A", "a/b", "a|b", "a_b", "", ".", "..", "-rf", "nul", "NUL", "미로", "구슬", "<script>", long, long + "y", FileStem("A")}
	for _, fileName := range []func(string) string{HashedName, FileStem} {
		seen := map[string]bool{}
		for _, name := range names {
			file := strings.ToLower(fileName(name))
			if seen[file] || !safe.MatchString(file) || file == "nul" {
				t.Errorf("%q is saved as %q", name, file)
			}
			seen[file] = true
		}
	}
}
