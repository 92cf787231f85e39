// Package redact keeps secrets and the machine's paths out of a run, since runs
// get uploaded. It keeps what explains a result, such as GOGC=400 or -tags.
package redact

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A Masker replaces values by MASKED1, MASKED2 and so on. Equal values get one
// mask, so that sides can still be told apart; a hash would do that too, but would
// give a weak password away. The zero value is ready for use.
type Masker struct {
	mu     sync.Mutex
	values []string
}

var (
	// plain values are too small to be secrets, unless their name says otherwise.
	plain      = regexp.MustCompile(`^(?i:[-+]?\d{1,7}(\.\d{1,3})?(%|[nuµm]?s|[hm]|[kmgt]?i?b?|x)|true|false|on|off|yes|no|)$`)
	secretName = regexp.MustCompile(`(?i)pass|pwd|secret|token|auth|credential|(^|[-_.])(pin|otp|key)=?$`)
	masked     = regexp.MustCompile(`^MASKED\d+$`)
)

// value returns the value of a flag or variable that Go does not know, or its mask.
func (m *Masker) value(name, value string) string {
	value = strings.Trim(value, `"'`)
	if value == "" || masked.MatchString(value) || plain.MatchString(value) && !secretName.MatchString(name) {
		return value
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if !slices.Contains(m.values, value) {
		m.values = append(m.values, value)
	}
	return fmt.Sprint("MASKED", 1+slices.Index(m.values, value))
}

// goVariable matches the variables of Go that shape the code or the runtime.
// Others of Go's, such as GOPROXY and GOAUTH, may hold credentials.
var goVariable = regexp.MustCompile(`^(GO(GC|MEMLIMIT|DEBUG|FLAGS|EXPERIMENT|TOOLCHAIN|ROOT|OS|ARCH|386|AMD64|ARM|ARM64|MIPS|MIPS64|PPC64|RISCV64|WASM|FIPS140|RACE|TRACEBACK|WORK)` +
	`|CGO_(ENABLED|(C|CPP|CXX|F|LD)FLAGS)|CC|CXX)$`)

// Variable returns the value to save for an environment variable.
func (m *Masker) Variable(name, value string) string {
	if goVariable.MatchString(name) {
		return m.BuildFlags(value)
	}
	return m.value(name, value)
}

// definitions match a name and then its value: in the linker's -X, the C compiler's
// -D and -toolexec's command line, with quotes where they may stand.
var definitions = func() (all []*regexp.Regexp) {
	const flag, name = `--?X[=\s]+|-D\s*`, `[^\s='"]+=`
	for _, quote := range []string{`"`, `'`} {
		all = append(all, regexp.MustCompile(`((?:`+quote+`(?:`+flag+`)|(?:`+flag+`)`+quote+`)`+name+`)([^`+quote+`]*)`))
	}
	return append(all,
		regexp.MustCompile(`((?:^|[\s=,])(?:`+flag+`)`+name+`)((?:'[^']*'|"[^"]*"|\S)+)`),
		regexp.MustCompile(`(-toolexec[=\s]+\S+\s+)(.+)`))
}()

// BuildFlags returns flags of the go command or a C compiler without the values that they define.
func (m *Masker) BuildFlags(flags string) string {
	for _, definition := range definitions {
		flags = m.replace(definition, flags)
	}
	return withoutPaths(m.addresses(flags))
}

// replace masks the second group of each match. The first names it.
func (m *Masker) replace(pattern *regexp.Regexp, text string) string {
	return pattern.ReplaceAllStringFunc(text, func(match string) string {
		at := pattern.FindStringSubmatchIndex(match)
		return match[:at[4]] + m.value(match[at[2]:at[3]], match[at[4]:at[5]]) + match[at[5]:]
	})
}

var (
	userInfo = regexp.MustCompile(`(://)([^\s/]+)@`)
	query    = regexp.MustCompile(`(://[^\s?]+\?)([^\s"']+)`)
)

func (m *Masker) addresses(text string) string { return m.replace(query, m.replace(userInfo, text)) }

// TestFlags returns the arguments of a test binary, of which only those that
// package testing defines keep their values.
func (m *Masker) TestFlags(args []string) []string {
	saved := make([]string, len(args))
	flag := "" // whose value may be the next argument
	for i, arg := range args {
		name, value, assigned := strings.Cut(arg, "=")
		switch {
		case strings.HasPrefix(name, "-test.") || strings.HasPrefix(flag, "-test.") && !strings.HasPrefix(arg, "-"):
			saved[i] = withoutPaths(arg)
		case !flagName.MatchString(name):
			saved[i] = m.value(flag, arg)
		case assigned:
			saved[i] = name + "=" + m.value(name, value)
		default:
			saved[i] = arg
		}
		if flag = name; assigned {
			flag = ""
		}
	}
	return saved
}

var flagName = regexp.MustCompile(`^--?[A-Za-z][\w.-]*$`)

// Path returns the last element of an absolute path, and any other path as it is.
func Path(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Base(path)
	}
	return path
}

// folderInText matches all but the last element of an absolute path. Only in quotes may that have spaces.
var folderInText = regexp.MustCompile(`(^|[\s=(\[,]|-[IL]|file://)(?:[A-Za-z]:)?[/\\][^\s/\\"',][^\s"',]*[/\\]` +
	`|(["'])(?:[A-Za-z]:)?[/\\][^"']*[/\\]`)

func withoutPaths(text string) string { return folderInText.ReplaceAllString(text, "$1$2") }
