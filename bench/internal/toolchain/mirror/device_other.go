//go:build !unix

package mirror

import (
	"path/filepath"
	"strings"
)

// SameFileSystem reports whether two folders lie on one file system.
func SameFileSystem(a, b string) bool {
	return strings.EqualFold(filepath.VolumeName(a), filepath.VolumeName(b))
}
