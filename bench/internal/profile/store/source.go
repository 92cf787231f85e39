package store

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"

	"example.com/hotpath/bench/internal/profile/asm"
)

// A Note is a decision of the compiler that the samples bear out, on the line
// that pays for it.
type Note struct {
	File string   `json:"file"`
	Line int      `json:"line"`
	Kind NoteKind `json:"kind"`
	What string   `json:"what"`          // "`buf` escapes"
	Why  string   `json:"why,omitempty"` // "it is returned"
}

// A NoteKind is what a Note is about.
type NoteKind string

// The kinds of note.
const (
	AllocationNote NoteKind = "allocation"
	BoundsNote     NoteKind = "bounds"
	CallNote       NoteKind = "call"
)

// A Routine is the machine code of a hot function.
type Routine struct {
	asm.Function
	Texts map[string]string `json:"texts"` // of the lines that it was made from, by LineKey
}

// LineKey names a line in Routine.Texts.
func LineKey(file string, line int) string { return fmt.Sprint(file, ":", line) }

// A Heap is how much memory a variant held while it was profiled, in bytes. Only
// runs without the unit peak-heap have one.
type Heap struct {
	Before float64 `json:"before"` // live before the first profiled operation
	Growth float64 `json:"growth"` // the most above that, garbage included
}

// SourcesFile holds the Source of each variant of a comparison.
const SourcesFile = "sources.json.gz"

// A Source is what is saved for one variant beside its profiles. Variants
// do not share it, because two git revisions have different text under one name.
type Source struct {
	// Own lists the files in which costs are shown. What their code calls in any
	// other file is charged to the calling line.
	Own      []string  `json:"own"`
	Excerpts []Excerpt `json:"excerpts"`

	// The first release saved none of these.
	Notes    []Note    `json:"notes,omitempty"`
	Routines []Routine `json:"routines,omitempty"`
	Heap     *Heap     `json:"heap,omitempty"`
	Waits    bool      `json:"waits,omitempty"`   // it has a profile of its waits
	Retains  bool      `json:"retains,omitempty"` // it has one of the memory that it keeps live
}

// An Excerpt is the text of a hot function, by line number.
type Excerpt struct {
	Function string         `json:"function"`
	File     string         `json:"file"`
	Lines    map[int]string `json:"lines"`
}

// WriteSources saves the sources, which are keyed by the name of a CPU profile.
func WriteSources(folder string, sources map[string]Source) error {
	return WriteGzip(filepath.Join(folder, SourcesFile), func(w io.Writer) error { return json.NewEncoder(w).Encode(sources) })
}

// ReadSources reads what WriteSources saved.
func ReadSources(folder string) (map[string]Source, error) {
	path := filepath.Join(folder, SourcesFile)
	data, err := ReadGzip(path)
	if err != nil {
		return nil, err
	}
	var sources map[string]Source
	if err := json.Unmarshal(data, &sources); err != nil {
		return nil, fmt.Errorf("%s: the file is damaged: %w", path, err)
	}
	return sources, nil
}
