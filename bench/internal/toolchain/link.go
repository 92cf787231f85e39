package toolchain

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/hotpath/bench/internal/toolchain/proc"
)

// compile has the go command make build 0, and returns the command by which it
// linked. Every other layout repeats that command on the same compiled code,
// which is quicker than the go command, and safe from edits to the sources.
func (p *Package) compile(ctx context.Context, binary string) (proc.Command, error) {
	side := p.Side
	run := func(flags ...string) (proc.Output, error) {
		cmd := side.goCommand(slices.Concat([]string{"test", "-c", "-vet=off", "-o", binary}, side.BuildFlags(), side.LinkFlags(), flags, []string{p.ImportPath})...)
		cmd.Env = append(cmd.Env, "GOTMPDIR="+side.folder)
		return cmd.Run(ctx)
	}
	p.keepSources()
	// -x prints the commands, and -work keeps the files that they name. -json in GOFLAGS would wrap them.
	out, err := run("-x", "-work", "-json=false")
	if err != nil {
		out, _ = run("-x=false", "-json=false") // for the complaint without the commands
	}
	switch edited := side.tool.unchanged(p.files); {
	case ctx.Err() != nil:
		return proc.Command{}, ctx.Err()
	case edited != nil:
		// The sides, or the run and its snapshot, would be of different code.
		return proc.Command{}, edited
	case err != nil && strings.Contains(out.Stderr, "no space left"):
		return proc.Command{}, fmt.Errorf("%s cannot be built, as a disk is full: see TMPDIR and GOCACHE%s", p.ImportPath, out.Excerpt())
	case err != nil:
		return proc.Command{}, side.blame(fmt.Errorf("%s does not compile: %w%s", p.ImportPath, err, out.Excerpt()))
	}
	link, err := linkCommand(out.Stderr)
	link.Dir, link.Env = side.Dir, slices.Concat(side.goCommand().Env, link.Env)
	return link, err
}

// LinkFlags returns the go command's flags for the link of build 0. Of several
// -ldflags the last whose pattern matches is the only one used, so ours are
// added to each of the user's.
func (s *Side) LinkFlags() (flags []string) {
	// Profiles carry their own line numbers, so DWARF would only slow the link.
	ours := fmt.Sprintf("-w -randlayout=%d", s.tool.layoutSeed(0))
	if s.tool.FuncAlign > 0 {
		ours += fmt.Sprintf(" -funcalign=%d", s.tool.FuncAlign)
	}
	for _, theirs := range slices.Concat([]string{""}, s.flagValues("ldflags")) {
		flags = append(flags, "-ldflags="+theirs+" -s=false "+ours)
	}
	return flags
}

// relink links another layout, without the symbols that only build 0 needs.
func (p *Package) relink(ctx context.Context, build int, binary string) error {
	cmd := p.link
	// The last of a flag's values counts, and the main package ends the command.
	cmd.Args = slices.Insert(slices.Clone(cmd.Args), len(cmd.Args)-1, "-o", binary, "-s", fmt.Sprint("-randlayout=", p.Side.tool.layoutSeed(build)))
	cmd.Env = append(slices.Clip(cmd.Env), "GOGC=400") // the linker keeps most of what it allocates, so this saves a fifth of its time
	out, err := cmd.Run(ctx)
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("linking layout %d of %s: %w%s", build, p.ImportPath, err, out.Excerpt())
	}
	return err
}

// The forms of what `go -x` prints.
var (
	workLine   = regexp.MustCompile(`(?m)^WORK=(.*)$`)
	linkLine   = regexp.MustCompile(`(?m)^.*[/\\]link(\.exe)?"? -o .* -importcfg .*$`)
	assignment = regexp.MustCompile(`^(\w+)=('[^']*'|"(?:\\.|[^"\\])*") `)
	argument   = regexp.MustCompile(`"(?:\\.|[^"\\])*"|\S+`)
)

// linkCommand finds the linker's command in the output of `go test -c -x`.
func linkCommand(log string) (proc.Command, error) {
	work, line := workLine.FindStringSubmatch(log), linkLine.FindString(log)
	if work == nil || line == "" {
		return proc.Command{}, errors.New("the go command did not run Go's linker, without which there are no layouts: see GOFLAGS")
	}
	word := func(text string) string {
		if plain, err := strconv.Unquote(text); err == nil && text[0] == '"' {
			text = plain
		} else if text[0] == '\'' {
			text = unquote(text)
		}
		return strings.ReplaceAll(text, "$WORK", work[1])
	}
	var env, args []string
	for m := assignment.FindStringSubmatch(line); m != nil; m = assignment.FindStringSubmatch(line) {
		env, line = append(env, m[1]+"="+word(m[2])), line[len(m[0]):]
	}
	for _, arg := range argument.FindAllString(line, -1) {
		args = append(args, word(arg))
	}
	return proc.Command{Path: args[0], Args: args[1:], Env: env}, nil
}
