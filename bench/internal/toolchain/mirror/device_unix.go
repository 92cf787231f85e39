//go:build unix

package mirror

import "syscall"

// SameFileSystem reports whether two folders lie on one file system.
func SameFileSystem(a, b string) bool {
	var statA, statB syscall.Stat_t
	return syscall.Stat(a, &statA) == nil && syscall.Stat(b, &statB) == nil && statA.Dev == statB.Dev
}
