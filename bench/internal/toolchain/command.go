package toolchain

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/toolchain/proc"
)

// Go runs the go command in the side's folder and environment.
func (s *Side) Go(ctx context.Context, args ...string) (proc.Output, error) {
	return s.goCommand(args...).Run(ctx)
}

func (s *Side) goCommand(args ...string) proc.Command {
	// The collector's settings are meant for the benchmark, and could make the compiler crawl.
	env := slices.Concat(s.tool.tempEnv(), s.Env, s.goEnv, []string{"GOGC=", "GOMEMLIMIT="})
	return proc.Command{Path: cmp.Or(s.goPath, s.tool.path), Args: args, Dir: s.Dir, Env: env}
}

// readSettings asks the go command for all its variables.
func (s *Side) readSettings(ctx context.Context) error {
	out, err := s.Go(ctx, "env", "-json")
	if err != nil {
		return fmt.Errorf("go env: %w%s", err, out.Excerpt())
	}
	s.settings = nil
	return json.Unmarshal([]byte(out.Stdout), &s.settings)
}

// BuildFlags returns the flags with which the go command builds the side,
// beyond those in GOFLAGS.
func (s *Side) BuildFlags() []string {
	var flags []string
	if s.tool.Tags != "" { // an empty -tags would override the user's GOFLAGS
		flags = []string{"-tags=" + s.tool.Tags}
	}
	// A copy has no repository to be stamped with, and `git status` would rewrite the user's index.
	return slices.Concat(flags, s.Flags, s.ownFlags, []string{"-buildvcs=false"})
}

// flagValues returns what the user gave for a flag, in GOFLAGS and then in the side's own flags.
func (s *Side) flagValues(name string) (values []string) {
	for _, flag := range slices.Concat(splitQuoted(s.settings["GOFLAGS"]), s.Flags) {
		if flagName(flag) == name {
			_, value, _ := strings.Cut(flag, "=")
			values = append(values, value)
		}
	}
	return values
}

var quotedField = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)

// splitQuoted splits as the go command does GOFLAGS: at spaces, but for a field that is wholly in quotes.
func splitQuoted(text string) []string {
	fields := quotedField.FindAllString(text, -1)
	for i, field := range fields {
		fields[i] = unquote(field)
	}
	return fields
}

func unquote(text string) string {
	if last := len(text) - 1; last > 0 && (text[0] == '"' || text[0] == '\'') && text[0] == text[last] {
		return text[1:last]
	}
	return text
}
