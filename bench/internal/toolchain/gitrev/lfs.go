package gitrev

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
)

// A checkout gives a file in Git LFS or a pointer to it, as the user's settings and
// environment have it today. A copy must have what the working tree has.

var pointer = regexp.MustCompile(`\Aversion https://git-lfs\S+\r?\n(?:.*\n)*?oid sha256:([0-9a-f]{64})`)

// pointsTo returns the checksum in an LFS pointer, and nothing for any other file.
func pointsTo(file string) string {
	const largestPointer = 1024
	if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() || info.Size() > largestPointer {
		return ""
	}
	text, _ := os.ReadFile(file)
	if match := pointer.FindSubmatch(text); match != nil {
		return string(match[1])
	}
	return ""
}

// resolvePointers replaces the LFS pointers in an export by their files, and returns those that cannot be had.
func (r *Repository) resolvePointers(to string, git func(args ...string) (string, error)) (missing []string, err error) {
	listed, err := git("ls-files", "-z", "--", ":(attr:filter=lfs)")
	if err != nil || listed == "" {
		return nil, err
	}
	common, err := git("rev-parse", "--git-common-dir")
	if err != nil {
		return nil, err
	}
	for _, path := range entries(listed) {
		file, theirs := filepath.Join(to, path), filepath.Join(r.Root, path)
		sum := pointsTo(file)
		if sum == "" || pointsTo(theirs) != "" {
			continue
		}
		if copyIfSum(filepath.Join(common, "lfs", "objects", sum[:2], sum[2:4], sum), file, sum) || copyIfSum(theirs, file, sum) {
			continue
		}
		// This downloads it, if the user's own checkouts do.
		if err := os.Remove(file); err != nil {
			return nil, err
		}
		if _, err := git("checkout-index", "--", path); err != nil || pointsTo(file) != "" {
			// A benchmark that reads it must fail, also one that reads the whole folder.
			_ = os.Remove(file)
			_ = os.Symlink("not-fetched-from-git-lfs", file)
			missing = append(missing, path)
		}
	}
	return missing, nil
}

// copyIfSum writes one file over another, and reports whether that then has the checksum.
func copyIfSum(from, to, sum string) bool {
	source, err := os.Open(from)
	if err != nil {
		return false
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_TRUNC, 0)
	if err != nil {
		return false
	}
	hash := sha256.New()
	_, err = io.Copy(io.MultiWriter(target, hash), source)
	return errors.Join(err, target.Close()) == nil && fmt.Sprintf("%x", hash.Sum(nil)) == sum
}
