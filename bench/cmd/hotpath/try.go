package main

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/cli"
	"example.com/hotpath/bench/internal/harness/wire"
	"example.com/hotpath/bench/internal/profile"
	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/record/naming"
	"example.com/hotpath/bench/internal/toolchain"
)

// pgoFile is the name under which the go command looks for a profile, and so that under which a run saves it.
const pgoFile = "default.pgo"

func parseSettings(texts []string) (settings []toolchain.Setting, err error) {
	for _, text := range texts {
		setting, err := toolchain.ParseSetting(text)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(settings, func(other toolchain.Setting) bool { return other.Text == setting.Text }) {
			return nil, fmt.Errorf("--try %s is given twice", text)
		}
		settings = append(settings, setting)
	}
	return settings, nil
}

// underSettings returns the sides of --try.
func (s *session) underSettings(ctx context.Context, settings []toolchain.Setting) ([]*toolchain.Side, error) {
	s.kind, s.tree.Name, s.tree.Where = record.KindTry, record.Default, "by default"
	sides := []*toolchain.Side{s.tree}
	var guided []*toolchain.Side
	for _, setting := range settings {
		name := setting.Masked(&s.tool.Mask)
		if name == setting.Text {
			fmt.Fprintln(s.cmd.ErrOrStderr(), "Checking", name)
		} else { // logs get shared too
			fmt.Fprintf(s.cmd.ErrOrStderr(), "Checking --try number %d, which the run calls %s\n", len(sides), name)
		}
		side, err := s.tree.Try(ctx, setting)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(sides, func(other *toolchain.Side) bool { return other.Name == name }) { // two paths may end alike
			side.Name = fmt.Sprint(name, "#", len(sides))
			side.Where = "with " + side.Name
		}
		if sides = append(sides, side); setting.PGO {
			guided = append(guided, side)
		}
	}
	if len(guided) == 0 {
		return sides, nil
	}
	return sides, s.guide(ctx, guided)
}

// guide profiles the working tree, saves the profile with the run, and has the sides built with it.
func (s *session) guide(ctx context.Context, sides []*toolchain.Side) error {
	c := s.config
	training := profile.Training{Patterns: s.trainingPatterns(), Flags: c.TestFlags, Timeout: c.Timeout, Scratch: c.Scratch, Env: []string{
		fmt.Sprint("GOMAXPROCS=", c.FirstProcs()),
		// Judged on the inputs that it was trained on, a profile would flatter itself.
		fmt.Sprint(wire.EnvSeed+"=", c.Seed+1),
		fmt.Sprint(wire.EnvMaxMemory+"=", c.MaxMemory),
	}}
	if len(training.Patterns) == 0 {
		return errors.New("--try pgo: --run or --variants selects no benchmark to profile")
	}
	fmt.Fprintln(s.cmd.ErrOrStderr(), "Taking a profile for pgo; with a new profile, Go compiles every package again")
	data, err := profile.Train(ctx, training)
	if _, failed := errors.AsType[*profile.TrainingError](err); failed {
		err = cli.Failed(err)
	}
	if err != nil {
		return fmt.Errorf("--try pgo: %w", err)
	}
	if data, err = s.tree.ForPrograms(data); err != nil {
		return err
	}
	if err := s.draft.Attach(pgoFile, data); err != nil {
		return err
	}
	note := fmt.Sprintf("To adopt it, copy results/%s/attached/%s into the folder of your main package, where `go build` finds it.", s.draft.Name, pgoFile)
	for p := range training.Patterns {
		if !p.UsesLibrary {
			note += " Ordinary benchmarks are judged on the inputs that the profile was taken on, so other inputs may gain less."
			break
		}
	}
	for _, side := range sides {
		side.Note = note
		if err := side.Optimize(data, pgoFile); err != nil {
			return err
		}
	}
	return nil
}

// trainingPatterns returns the -test.bench patterns of the functions that --run or --variants select.
func (s *session) trainingPatterns() map[*toolchain.Package][]string {
	top, _, _ := strings.Cut(s.config.Run, "/")
	selects, err := regexp.Compile(top)
	if err != nil { // the slash was within brackets
		selects = regexp.MustCompile(s.config.Run)
	}
	patterns := map[*toolchain.Package][]string{}
	for _, p := range s.tree.Packages {
		for _, function := range p.Benchmarks {
			short := naming.Short(function)
			listed := len(s.config.Variants) == 0 || slices.ContainsFunc(s.config.Variants, func(variant string) bool {
				name, _, _ := strings.Cut(naming.Short(strings.TrimSpace(variant)), "/")
				return name == short
			})
			qualified := strings.ReplaceAll(p.ImportPath, "/", ".") + "." + short
			if listed && slices.ContainsFunc([]string{short, function, qualified}, selects.MatchString) {
				patterns[p] = append(patterns[p], "^"+function+"$")
			}
		}
	}
	return patterns
}
