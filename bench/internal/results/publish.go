package results

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/report"
	"example.com/hotpath/bench/internal/stats"
	"example.com/hotpath/bench/internal/toolchain"
)

// Write saves the samples and all that follows from them. Where benchstat cannot
// be run, it leaves benchstat.txt out and says so on stderr.
func Write(ctx context.Context, run *record.Run, at record.Folders, stderr io.Writer) (*stats.Summary, error) {
	if err := run.Save(at.Results); err != nil {
		return nil, err
	}
	summary := stats.Analyze(run)
	pages, flames, err := report.Files(summary, at)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(writeFiles(at.Results, pages), writeFiles(at.Profiles, flames)); err != nil {
		return nil, err
	}
	table, err := benchstat(ctx, at.Results)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		fmt.Fprintf(stderr, "benchstat.txt is left out: %v\n", err)
		return summary, nil
	}
	return summary, os.WriteFile(filepath.Join(at.Results, "benchstat.txt"), []byte(table), 0o644)
}

func writeFiles(dir string, files map[string][]byte) error {
	for name, content := range files {
		file := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, content, 0o644)); err != nil {
			return err
		}
	}
	return nil
}

// benchstat returns the real benchstat's table of bench.txt, at the version that
// our go.mod pins.
func benchstat(ctx context.Context, resultsDir string) (string, error) {
	tool, err := toolchain.Open(ctx)
	if errors.Is(err, toolchain.ErrNoGo) {
		return "", errors.New("benchstat needs Go on PATH")
	}
	if err != nil {
		return "", err
	}
	defer tool.Close()
	module, err := tool.Builtin(ctx)
	if err != nil {
		return "", err
	}
	results, err := os.ReadFile(filepath.Join(resultsDir, "bench.txt"))
	if err != nil {
		return "", err
	}
	// A copy beside go.mod, so that no path of this machine can reach the table.
	if err := os.WriteFile(filepath.Join(module.Dir, "bench.txt"), results, 0o644); err != nil {
		return "", err
	}
	out, err := module.Go(ctx, "tool", "benchstat", "-col", "/impl", "bench.txt")
	if err != nil {
		return "", fmt.Errorf("go tool benchstat: %w%s", err, out.Excerpt())
	}
	if out.Stdout == "" { // benchstat exits 0 whatever happens
		return "", fmt.Errorf("benchstat printed no table%s", out.Excerpt())
	}
	return out.Stdout, nil
}
