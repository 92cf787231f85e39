package toolchain

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record/redact"
)

// A Setting is what one --try asks for.
type Setting struct {
	Text string // as typed
	PGO  bool   // it needs a profile of the benchmarks

	env, flags []string
	toolchain  string // a go command, or the folder of a Go installation
}

// The go command's flags that change a binary, by whether they take a value.
var (
	valueFlags  = strings.Fields("asmflags buildmode covermode coverpkg gcflags ldflags mod modfile overlay pgo tags toolexec")
	switchFlags = strings.Fields("asan cover linkshared msan race trimpath")
)

var (
	variable    = regexp.MustCompile(`^[A-Za-z_]\w*=`)
	goRelease   = regexp.MustCompile(`^go1(\.\d+)+\w*$`)
	settingWord = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|\S)+`)
)

// ParseSetting reads a list of variables, build flags, a toolchain and the word pgo.
func ParseSetting(text string) (Setting, error) {
	s := Setting{Text: strings.TrimSpace(text)}
	if s.Text == "" {
		return s, errors.New("--try is empty: name a setting, such as GOGC=400")
	}
	for words := settingWord.FindAllString(text, -1); len(words) > 0; {
		word, rest := unquote(words[0]), words[1:]
		// The shell has taken the quotes off -gcflags='-N -l', so a value runs on to the next setting.
		length := 0
		for slices.Contains(valueFlags, flagName(word)) && length < len(rest) && !startsSetting(rest[length]) {
			length++
		}
		if err := s.add(word, rest[:length]); err != nil {
			return s, fmt.Errorf("--try %s: %w", text, err)
		}
		words = rest[length:]
	}
	return s, nil
}

// Masked returns the setting as typed, but for the values and paths that a run must not save.
func (s Setting) Masked(mask *redact.Masker) string {
	return mask.BuildFlags(settingWord.ReplaceAllStringFunc(s.Text, func(word string) string {
		name, value, _ := strings.Cut(unquote(word), "=")
		if !variable.MatchString(unquote(word)) {
			return word
		}
		if saved := mask.Variable(name, unquote(value)); saved != unquote(value) {
			return name + "=" + saved
		}
		return word
	}))
}

func startsSetting(word string) bool {
	name := flagName(word)
	return word == "pgo" || variable.MatchString(word) || goRelease.MatchString(word) || slices.Contains(valueFlags, name) || slices.Contains(switchFlags, name)
}

// add takes one word, and the further words of its value if it is a flag.
func (s *Setting) add(word string, more []string) error {
	name, value, assigned := strings.Cut(word, "=")
	switch value = unquote(value); {
	case word == "pgo":
		s.PGO = true
	case slices.Contains(switchFlags, flagName(word)):
		s.flags = append(s.flags, word)
	case slices.Contains(valueFlags, flagName(word)):
		if !assigned && len(more) == 0 {
			return fmt.Errorf("%s needs a value, as in %s=VALUE", name, name)
		}
		if !assigned {
			value, more = unquote(more[0]), more[1:]
		}
		s.flags = append(s.flags, strings.Join(slices.Concat([]string{"-" + flagName(word) + "=" + value}, more), " "))
	case flagName(word) != "":
		return fmt.Errorf("%s is not a build flag that changes the code; those are -%s", name, strings.Join(slices.Concat(valueFlags, switchFlags), ", -"))
	case name == "GOROOT":
		s.toolchain = value
	case variable.MatchString(word):
		s.env = append(s.env, name+"="+value)
		return checkVariable(name, value)
	case goRelease.MatchString(word):
		s.env = append(s.env, "GOTOOLCHAIN="+word)
	case word == "gotip" || strings.ContainsAny(word, `/\`):
		s.toolchain = word
	default:
		return fmt.Errorf("%q is no setting: give NAME=VALUE, a build flag, a toolchain (go1.26.0, or its folder) or pgo", word)
	}
	return nil
}

// unchecked are the variables whose wrong values Go takes for the default, without a word.
var unchecked = map[string]struct{ form, want string }{
	"GOGC":        {`off|[-+]?\d{1,9}`, "a whole number or off"},
	"GOAMD64":     {`v[1-4]`, "v1, v2, v3 or v4"},
	"GOARM64":     {`v(8\.\d|9\.[0-5])(,lse|,crypto)*`, "from v8.0 to v9.5"},
	"CGO_ENABLED": {`[01]`, "0 or 1"},
}

// checkVariable refuses what would seem to be tried, and would not be.
func checkVariable(name, value string) error {
	if name == "GOMAXPROCS" {
		return errors.New("hotpath sets GOMAXPROCS itself: compare counts with --cpu 1,2,4")
	}
	if rule, ok := unchecked[name]; ok && !regexp.MustCompile(`^(`+rule.form+`)?$`).MatchString(value) {
		return fmt.Errorf("%s is %s, not %q", name, rule.want, value)
	}
	return nil
}
