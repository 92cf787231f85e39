// Package objfile reads the archive into which Go compiles a package. It gives
// each symbol a digest that depends neither on where the linker will put it nor
// on the lines and the folder of its source.
package objfile

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
)

// A Digest is equal for equal contents.
type Digest [sha256.Size]byte

// A Symbol is a function, a variable, a constant or a type's descriptor.
type Symbol struct {
	Name   string   // made from its digest, if it has no stable name of its own
	Digest Digest   // of its bytes, and of the names of what they refer to
	Refs   []string // those names

	Shared       bool // each package that needs it has a copy
	VariableSize int  // zero unless it is a variable

	IsFunc    bool
	StartLine int
	Files     []string // of a function, and of all that is inlined into it
}

// InitSuffix ends the name of the symbol that lists a package's initialisers.
const InitSuffix = "..inittask"

// An Archive is a compiled package.
type Archive struct {
	Symbols []Symbol
	Rest    Digest // of all that is not in a symbol: the compiler's version and settings, compiled C, and linker flags
}

var buildID = regexp.MustCompile(`(?m)^build id .*$`)

// Read reads an archive, as named by `go list -export`. Wherever folder occurs
// outside the symbols, as in the debugging information of C, it is left out.
func Read(path, folder string) (_ *Archive, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	// The format is Go's own, and a later release may move what we index.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", errFormat, cause)
		}
	}()
	data, ok := bytes.CutPrefix(data, []byte("!<arch>\n"))
	if !ok {
		return nil, errFormat
	}
	archive, rest := new(Archive), sha256.New()
	for len(data) > 0 {
		const headerSize = 60
		name := strings.TrimSpace(string(data[:16]))
		size, err := strconv.Atoi(strings.TrimSpace(string(data[48:58])))
		if err != nil {
			return nil, errFormat
		}
		member := data[headerSize:][:size]
		data = data[min(headerSize+size+size%2, len(data)):]
		if name == "__.PKGDEF" { // for the compiler alone
			continue
		}
		if bytes.HasPrefix(member, []byte("go object ")) {
			header, body, _ := bytes.Cut(member, []byte("\n!\n"))
			if !bytes.HasPrefix(body, []byte(magic)) {
				return nil, errFormat
			}
			archive.Symbols = append(archive.Symbols, newObject(body).symbols()...)
			member = buildID.ReplaceAll(header, nil)
		}
		rest.Write([]byte(name))
		rest.Write(bytes.ReplaceAll(member, []byte(folder), nil))
	}
	archive.Rest = Digest(rest.Sum(nil))
	return archive, nil
}

var errFormat = errors.New("this release of Go writes object files that hotpath cannot read")
