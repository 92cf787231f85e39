// Package compiler reads what the Go compiler decided about a source file, from
// the diagnostics that `-gcflags=-json=0,DIR` writes: what escapes to the heap,
// which bounds checks remain, and what is not inlined.
package compiler

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A Kind is what a decision is about.
type Kind int

// The kinds of decision.
const (
	Escape       Kind = iota
	BoundsCheck       // one that remains
	Inlinable         // a function, at its declaration
	NotInlinable      // the same
	CallKept          // a call of an inlinable function, which was not inlined
)

var kinds = map[string]Kind{
	"escape": Escape, "escapes": Escape, "isInBounds": BoundsCheck, "isSliceInBounds": BoundsCheck,
	"canInlineFunction": Inlinable, "cannotInlineFunction": NotInlinable, "cannotInlineCall": CallKept,
}

// A Position is a place in a source file.
type Position struct {
	File         string
	Line, Column int
}

// A Decision is one thing that the compiler did, or declined to do.
type Decision struct {
	Kind Kind
	// At is its place, followed by those within each call that was inlined there.
	At      []Position
	Subject string // what escapes
	Reason  string // a clause; it may be empty
}

// A diagnostic is a line of the compiler's output, in the Language Server
// Protocol's form. The first of a file has only File.
type diagnostic struct {
	File, Code, Message string
	Range               span
	RelatedInformation  []struct {
		Message  string
		Location struct {
			URI   string
			Range span
		}
	}
}

type span struct{ Start struct{ Line, Character int } }

// Read returns the decisions on all source files of a base name. One file may
// be compiled with several packages, if it has generic code.
func Read(dir, base string) ([]Decision, error) {
	packages, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var decisions []Decision
	for _, p := range packages {
		name := filepath.Join(dir, p.Name(), url.PathEscape(strings.TrimSuffix(base, path.Ext(base)))+".json")
		text, err := os.ReadFile(name)
		if err != nil {
			continue // most packages have no such file
		}
		var file string
		for decoder := json.NewDecoder(bytes.NewReader(text)); decoder.More(); {
			var d diagnostic
			if err := decoder.Decode(&d); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			if d.File != "" {
				file = d.File
			} else if decision, ok := d.decision(file); ok {
				decisions = append(decisions, decision)
			}
		}
	}
	return decisions, nil
}

func (d *diagnostic) decision(file string) (Decision, bool) {
	kind, known := kinds[d.Code]
	decision := Decision{Kind: kind, At: []Position{{file, d.Range.Start.Line, d.Range.Start.Character}}, Reason: d.Message}
	for _, related := range d.RelatedInformation {
		uri, err := url.Parse(related.Location.URI)
		if related.Message != "inlineLoc" || err != nil {
			break
		}
		start := related.Location.Range.Start
		decision.At = append(decision.At, Position{uriPath(uri), start.Line, start.Character})
	}
	if kind == Escape && known {
		// Each escape is also logged a second time, without a message.
		decision.Subject, known = strings.CutSuffix(d.Message, " escapes to heap")
		decision.Subject, decision.Reason = d.explainEscape(decision.Subject)
	}
	return decision, known
}

var driveLetter = regexp.MustCompile(`^/([A-Za-z]:)`)

func uriPath(uri *url.URL) string { return driveLetter.ReplaceAllString(uri.Host+uri.Path, "$1") }

var (
	flowStep = regexp.MustCompile(`(?s)^escflow:\s+from (.*) \(([^()]+)\)$`)
	naming   = regexp.MustCompile(`^(\pL[\pL\d_]*) :?= `)
	callee   = regexp.MustCompile(`^(\(.*?\))?[^(]*`)
)

// explainEscape words the last step of the value's flow, which is the one that
// reaches the heap, and names the value by its variable if it has one.
func (d *diagnostic) explainEscape(subject string) (name, reason string) {
	name = subject
	for _, related := range d.RelatedInformation {
		step := flowStep.FindStringSubmatch(related.Message)
		if step == nil {
			continue
		}
		code, how, line := step[1], step[2], related.Location.Range.Start.Line
		if variable := naming.FindStringSubmatch(code); variable != nil && code == variable[1]+" := "+subject {
			name = variable[1]
		}
		switch {
		case how == "return":
			reason = "it is returned"
		case how == "call parameter":
			reason = "it is passed to " + Quote(callee.FindString(code))
		case strings.HasPrefix(how, "assign"):
			reason = "it is stored by " + Quote(code)
		case slices.Contains([]string{"too large for stack", "too aligned for stack"}, how):
			reason = "it is " + strings.Replace(how, "stack", "the stack", 1)
		default:
			reason = how + " in " + Quote(code)
		}
		if line != d.Range.Start.Line {
			reason += fmt.Sprint(" on line ", line)
		}
	}
	return name, reason
}

// Quote sets code in backticks, cut short if it would crowd out its sentence.
func Quote(code string) string {
	const longest = 40
	code = temporary.ReplaceAllString(withoutShapes(code), "…")
	if code == "…" {
		return "a temporary value"
	}
	if runes := []rune(code); len(runes) > longest {
		code = string(runes[:longest-1]) + "…"
	}
	return "`" + strings.ReplaceAll(code, "`", `"`) + "`"
}

// temporary matches the names that the compiler gives to values of its own.
var temporary = regexp.MustCompile(`(\w+\.|\.)?(autotmp_\d+|~[a-z]\d+)|\B\.dict\b`)

// withoutShapes writes T for each type argument, which the compiler spells as its
// shape: "go.shape.struct { X int }".
func withoutShapes(code string) string {
	before, shape, found := strings.Cut(code, "go.shape.")
	if !found {
		return code
	}
	depth := 0
	for i, r := range shape {
		opensLiteral := r == '{' && !strings.HasSuffix(shape[:i], " ") // as in T{...}, but not in struct { X int }
		if depth == 0 && (opensLiteral || strings.ContainsRune(",)]}", r)) {
			return before + "T" + withoutShapes(shape[i:])
		}
		if strings.ContainsRune("([{", r) {
			depth++
		} else if strings.ContainsRune(")]}", r) {
			depth--
		}
	}
	return before + "T"
}
