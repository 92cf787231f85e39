package toolchain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"

	"example.com/hotpath/bench/internal/toolchain/probe"
)

// An overlay is the file that `go build -overlay` reads.
type overlay struct {
	Replace map[string]string // a source file's path to that of its stand-in, or to "" to hide it

	path string
}

func readOverlay(path string) (o overlay, err error) {
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &o)
	}
	if err != nil {
		return o, fmt.Errorf("-overlay %s: %w", filepath.Base(path), err)
	}
	return o, nil
}

// addProbe has the side built with the probe. The go command takes one overlay
// only, so that of the user, if any, is merged with the probe's.
func (s *Side) addProbe(ctx context.Context) error {
	folder, err := os.MkdirTemp(s.tool.Scratch, "probe")
	if err != nil {
		return err
	}
	if _, cached := within(s.settings["GOMODCACHE"], s.settings["GOROOT"]); cached {
		if err := s.reachGoThrough(ctx, filepath.Join(folder, "goroot")); err != nil {
			return err
		}
	}
	path, err := probe.Overlay(s.settings["GOROOT"], folder)
	if err != nil {
		return fmt.Errorf("%s cannot be measured with: %w", s.settings["GOVERSION"], err)
	}
	ours, err := readOverlay(path)
	if err != nil {
		return err
	}
	merged, err := s.usersOverlay()
	if err != nil {
		return err
	}
	for file := range ours.Replace {
		if _, clash := merged.Replace[file]; clash {
			return fmt.Errorf("the -overlay replaces %s, which hotpath needs to time benchmarks", file)
		}
	}
	s.standIns = maps.Clone(merged.Replace)
	maps.Copy(merged.Replace, ours.Replace)
	merged.path = path
	s.overlay, s.ownFlags = merged, append(s.ownFlags, "-overlay="+path)
	return s.overlay.write()
}

// Overlay returns the files that the side compiles in the place of others, with those that hotpath adds.
func (s *Side) Overlay() map[string]string { return maps.Clone(s.overlay.Replace) }

func (o overlay) write() error {
	text, err := json.Marshal(o)
	if err != nil {
		return err
	}
	return os.WriteFile(o.path, text, 0o644)
}

// appendTo has the side compile one of its files with more text at the end.
func (s *Side) appendTo(file, more string) error {
	text, err := os.ReadFile(s.Source(file))
	if err != nil {
		return err
	}
	standIn := filepath.Join(s.folder, checksum([]byte(file))+".go")
	s.overlay.Replace[file] = standIn
	return errors.Join(os.WriteFile(standIn, append(text, more...), 0o644), s.overlay.write())
}

// usersOverlay returns the overlay that the user's flags name, with its paths leading into the side's own files.
func (s *Side) usersOverlay() (overlay, error) {
	placed := overlay{Replace: map[string]string{}}
	paths := s.flagValues("overlay")
	if len(paths) == 0 || paths[len(paths)-1] == "" {
		return placed, nil
	}
	theirs, err := readOverlay(s.existing(paths[len(paths)-1]))
	for file, standIn := range theirs.Replace {
		if standIn != "" {
			standIn = s.existing(standIn)
		}
		placed.Replace[s.place(file)] = standIn
	}
	return placed, err
}

// reachGoThrough gives a toolchain in the module cache, where the go command
// refuses overlays, a second path outside it. The build cache does not mind.
func (s *Side) reachGoThrough(ctx context.Context, link string) error {
	goroot := s.settings["GOROOT"]
	if os.Symlink(goroot, link) != nil { // Windows allows few users to make links
		if err := os.CopyFS(link, os.DirFS(goroot)); err != nil {
			return fmt.Errorf("copying %s out of the module cache: %w", s.settings["GOVERSION"], err)
		}
	}
	var err error
	if s.goPath, err = exec.LookPath(filepath.Join(link, "bin", "go")); err != nil {
		return err
	}
	s.goEnv = append(s.goEnv, "GOROOT="+link, "GOTOOLCHAIN=local")
	return s.readSettings(ctx)
}
