package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"example.com/hotpath/bench/internal/explain"
	"example.com/hotpath/bench/internal/profile"
	"example.com/hotpath/bench/internal/profile/store"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/results"
)

type profileFlags struct {
	out, name, vs, http, asm, from, flame string
	cpu                                   int
}

// hottest is the value of --asm without a function.
const hottest = "the hottest"

func newProfileCommand() *cobra.Command {
	var flags profileFlags
	cmd := &cobra.Command{
		Use:   "profile [BENCHMARK [VARIANT]] [-- PPROF FLAGS]",
		Short: "Show where time and memory go, in a saved run or in any Go profile",
		Long: `Profile shows the top functions and hot lines of one variant, per operation, with
what the compiler decided about them. It reads a saved run, and needs neither the
source code nor Go. Without arguments it lists the profiles. Either name is enough
where it is unique. Flags after -- go to "go tool pprof", which does need Go.

With --from it explains any Go CPU or heap profile of up to 64 MiB, such as one from
production. Run it in a checkout of that code to see the source too.`,
		Example: `  hotpath profile                                    list the profiles
  hotpath profile MazeRotate copy                    top functions and hot lines
  hotpath profile MazeRotate inplace --vs copy       what changed from copy to inplace
  hotpath profile MazeRotate simd --asm              the hottest instructions
  hotpath profile MazeRotate copy -- -list .         go tool pprof -list
  hotpath profile MazeSolve tuned --http :8080       pprof's web interface, on loopback
  hotpath profile --from cpu.pprof --flame cpu.html  a profile from elsewhere
  hotpath profile --from new.pprof --vs old.pprof    how the shares of two differ`,
		ValidArgsFunction: flags.complete,
		RunE:              flags.run,
	}
	cmd.Flags().StringVar(&flags.out, "out", ".", "read the run from results/ and profiles/ under `DIR`")
	cmd.Flags().StringVar(&flags.name, "name", record.Latest, "read the run saved as `NAME`")
	cmd.Flags().IntVar(&flags.cpu, "cpu", 0, "after bench --cpu, show the profile taken at GOMAXPROCS `N`")
	cmd.Flags().StringVar(&flags.from, "from", "", "read the CPU or heap profile in `FILE` instead of a saved run")
	cmd.Flags().StringVar(&flags.vs, "vs", "", "show the difference from the variant `OTHER` or, with --from, from that file")
	cmd.Flags().StringVar(&flags.flame, "flame", "", "also write the flame graph to `FILE.html`")
	cmd.Flags().StringVar(&flags.http, "http", "", "serve pprof's web interface on `ADDR`; loopback unless it names a host")
	cmd.Flags().StringVar(&flags.asm, "asm", "", "show the hottest instructions; --asm=`FUNCTION` chooses whose assembly follows")
	cmd.Flags().Lookup("asm").NoOptDefVal = hottest
	cmd.MarkFlagsMutuallyExclusive("asm", "http")
	cmd.MarkFlagsMutuallyExclusive("asm", "vs")
	return cmd
}

func (f *profileFlags) run(cmd *cobra.Command, args []string) error {
	names, dash := args, cmd.ArgsLenAtDash()
	if dash >= 0 {
		names = args[:dash]
	}
	switch {
	case f.flame != "" && filepath.Ext(f.flame) != ".html":
		return fmt.Errorf("--flame writes a web page, so its file must end in .html, unlike %s", f.flame)
	case cmd.Flags().Changed("from") && (f.from == "" || len(args) > 0 || slices.ContainsFunc([]string{"out", "name", "cpu", "http", "asm"}, cmd.Flags().Changed)):
		return errors.New("--from takes one file, and goes only with --vs and --flame; for other views of the file, use go tool pprof")
	case f.from != "":
		return f.runForeign(cmd)
	case dash >= 0 && (f.asm != "" || f.http != ""):
		return errors.New("what follows -- is for go tool pprof, which takes the place of --asm and --http")
	}
	catalog, err := f.open()
	if err != nil {
		return withFileHint(err, names)
	}
	if len(names) == 0 && dash < 0 && f.asm+f.http+f.vs+f.flame == "" {
		return show(cmd)(catalog.List())
	}
	comparison, variant, function, err := f.find(catalog, names)
	if err != nil {
		return withFileHint(err, names)
	}
	var base *explain.Variant
	if f.vs != "" {
		if base, err = comparison.Choose(f.vs); err != nil {
			return err
		}
	}
	if err := f.writeFlame(func() ([]byte, error) { return comparison.FlamePage(variant, base) }); err != nil {
		return err
	}
	switch {
	case dash >= 0:
		return comparison.Pprof(cmd.Context(), variant, base, args[dash:], cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr())
	case f.http != "":
		return comparison.Serve(cmd.Context(), f.http, variant, base, cmd.ErrOrStderr())
	case f.asm != "":
		return show(cmd)(comparison.AssemblyText(variant, function))
	}
	return show(cmd)(comparison.Text(variant, base), nil)
}

func (f *profileFlags) open() (*explain.Catalog, error) {
	at, err := results.Find(f.out, f.name)
	if err != nil {
		return nil, err
	}
	return explain.Open(at, f.cpu)
}

// find returns what the names lead to, and the function that --asm asks for. As that
// is optional, "--asm parse" arrives as one name more.
func (f *profileFlags) find(catalog *explain.Catalog, names []string) (c *explain.Comparison, v *explain.Variant, function string, err error) {
	if c, v, err = catalog.Find(names...); f.asm != hottest {
		return c, v, f.asm, err
	}
	if last := len(names) - 1; err != nil && last >= 0 {
		if c, v, unknown := catalog.Find(names[:last]...); unknown == nil {
			return c, v, names[last], nil
		}
	}
	return c, v, "", err
}

// withFileHint helps one who gave a profile's file in place of a name.
func withFileHint(err error, names []string) error {
	for _, name := range names {
		if info, absent := os.Stat(name); absent == nil && info.Mode().IsRegular() {
			return fmt.Errorf("%s is a file, and not a name in a run: to read it, put --from before it", name)
		}
	}
	return err
}

func (f *profileFlags) runForeign(cmd *cobra.Command) error {
	later, warning, err := readForeign(cmd.Context(), f.from)
	if err != nil {
		return err
	}
	var base *explain.Foreign
	if f.vs != "" {
		// Its source is not shown, so it need not match.
		if base, _, err = readForeign(cmd.Context(), f.vs); err != nil {
			return err
		}
		if err := later.CheckComparable(base); err != nil {
			return err
		}
	}
	if err := f.writeFlame(func() ([]byte, error) { return later.FlamePage(base) }); err != nil {
		return err
	}
	text := later.Text(base, warning)
	if f.flame == "" {
		text += "\n--flame FILE.html draws the flame graph.\n"
	}
	return show(cmd)(text, nil)
}

func readForeign(ctx context.Context, path string) (f *explain.Foreign, warning string, err error) {
	file, err := store.ReadForeign(path)
	if err != nil {
		return nil, "", err
	}
	source, warning, err := profile.Match(ctx, file, ".")
	if err != nil {
		return nil, "", err
	}
	return explain.NewForeign(path, file, source), warning, nil
}

func (f *profileFlags) writeFlame(draw func() ([]byte, error)) error {
	if f.flame == "" {
		return nil
	}
	page, err := draw()
	if err != nil {
		return err
	}
	return os.WriteFile(f.flame, page, 0o644)
}

// show returns a function that prints a text, unless it comes with an error.
func show(cmd *cobra.Command) func(string, error) error {
	return func(text string, err error) error {
		if err == nil {
			_, err = fmt.Fprint(cmd.OutOrStdout(), text)
		}
		return err
	}
}

// complete offers what the run has profiled, and then its variants.
func (f *profileFlags) complete(_ *cobra.Command, args []string, _ string) (choices []string, _ cobra.ShellCompDirective) {
	catalog, err := f.open()
	switch {
	case err != nil:
	case len(args) == 0:
		choices = catalog.Names()
	case len(args) == 1:
		choices = catalog.Impls(args[0])
	}
	return choices, cobra.ShellCompDirectiveNoFileComp
}
