package explain

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/profile/asm"
	"example.com/hotpath/bench/internal/profile/store"
	"example.com/hotpath/bench/internal/record"
)

// Pprof runs `go tool pprof` with args on the profiles of v, or on how they
// differ from those of base if that is not nil. A run keeps neither source files
// nor binaries, so pprof gets stand-ins that hold the saved parts.
func (c *Comparison) Pprof(ctx context.Context, v, base *Variant, args []string, stdin io.Reader, stdout, stderr io.Writer) error {
	dir, err := os.MkdirTemp("", "hotpath-pprof-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	sourceDir, profilePath := filepath.Join(dir, "source"), filepath.Join(dir, "profile.pb.gz")
	p, err := c.interactive(v, base, sourceDir)
	if err != nil {
		return err
	}
	if len(v.source.Routines) > 0 {
		p.Mapping[0].File = filepath.Join(dir, store.FileStem(v.Impl)+".elf")
		if err := v.writeObject(p.Mapping[0].File); err != nil {
			return err
		}
	}
	if err := store.WriteGzip(profilePath, p.WriteUncompressed); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, "go", slices.Concat([]string{"tool", "pprof", "-symbolize=none", "-source_path=" + sourceDir}, args, []string{profilePath})...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, stderr
	cmd.Cancel = func() error { // go passes an interrupt on to pprof, but cannot do so with a kill
		if cmd.Process.Signal(os.Interrupt) != nil {
			return cmd.Process.Kill()
		}
		return nil
	}
	if err := cmd.Run(); errors.Is(err, exec.ErrNotFound) {
		return errors.New("go tool pprof needs Go on PATH; --asm and --http do not")
	} else if err != nil && ctx.Err() == nil {
		return fmt.Errorf("go tool pprof: %w", err)
	}
	return nil
}

func (v *Variant) writeObject(path string) error {
	functions := make([]*asm.Function, len(v.source.Routines))
	for i := range functions {
		functions[i] = &v.source.Routines[i].Function
	}
	object, err := asm.Object(functions)
	if err != nil {
		return err
	}
	return os.WriteFile(path, object, 0o600)
}

// A Command is a command line for a shell, with what it shows.
type Command struct{ Line, Shows string }

// Commands returns the commands that show more of a variant in the named run.
func (c *Comparison) Commands(v *Variant, runName string) []Command {
	e := entry{comparison: c.record, workload: c.Workload, procs: c.Procs}
	if len(c.Variants) > 1 {
		e.impl = v.Impl
	}
	words := e.command()
	if runName != record.Latest {
		words = append(words, "--name", runName)
	}
	with := func(more ...string) string { return commandLine(words...) + " " + commandLine(more...) }
	// Dots stand for the punctuation in a name, which reads better than backslashes.
	pattern := func(function string) string {
		return strings.NewReplacer("(*", "..", ")", ".", "[...]", ".*").Replace(function[strings.LastIndexByte(function, '/')+1:])
	}
	listing := func(flag, pattern string) Command {
		args := []string{"--", flag, pattern}
		if v.Total.NS < store.LeastWhole { // pprof leaves a unit that it does not know out of a listing
			args = append(args, "-unit="+store.CPU[0].Fine.Unit)
		}
		return Command{with(args...), "go tool pprof " + flag}
	}
	var commands []Command
	if len(v.Listings) > 0 {
		commands = append(commands, listing("-list", pattern(v.Listings[0].Function)+"$"))
	}
	if len(v.source.Routines) > 0 {
		commands = append(commands, listing("-disasm", pattern(v.source.Routines[0].Name)), Command{with("--asm"), "annotated assembly"})
	}
	return append(commands, Command{with("--http", ":8080"), "pprof's web interface"})
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:,+-][\pL\pN_./:,+=-]*$`)

// commandLine quotes words for a POSIX shell.
func commandLine(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
