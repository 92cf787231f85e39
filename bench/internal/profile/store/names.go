package store

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"

	"example.com/hotpath/bench/internal/record"
)

var (
	unsafeInFileName = regexp.MustCompile(`[^A-Za-z0-9_]+`)
	plainFileName    = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,39}$`)
	windowsDevice    = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// HashedName returns a file name that resembles name, and that differs from
// that of any other name even where letter case is ignored.
func HashedName(name string) string {
	const maxLength = 40
	slug := unsafeInFileName.ReplaceAllString(name, "_")
	hash := sha256.Sum256([]byte(name))
	return slug[:min(len(slug), maxLength)] + "_" + hex.EncodeToString(hash[:4])
}

// FileStem returns how the names of a variant's files begin.
func FileStem(impl string) string {
	if plainFileName.MatchString(impl) && !windowsDevice.MatchString(impl) {
		return impl
	}
	return "_" + HashedName(impl) // no plain name begins so
}

// How the names of a variant's profiles end.
const (
	CPUSuffix      = ".cpu.pb.gz"
	AllocsSuffix   = ".allocs.pb.gz"
	RetainedSuffix = ".retained.pb.gz"
	WaitsSuffix    = ".waits.pb.gz"
)

// FileOf returns the name of another of a variant's files, given how it ends.
func FileOf(files record.Profile, suffix string) string {
	return strings.TrimSuffix(files.CPU, CPUSuffix) + suffix
}
