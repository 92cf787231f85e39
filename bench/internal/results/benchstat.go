package results

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"example.com/hotpath/bench/internal/toolchain"
)

const benchstatFile = "benchstat.txt"

// benchstat returns the real benchstat's table of bench.txt, at the version that
// our go.mod pins.
func benchstat(ctx context.Context, benchText []byte) (string, error) {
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
	// A copy beside go.mod, so that no path of this machine can reach the table.
	if err := os.WriteFile(filepath.Join(module.Dir, "bench.txt"), benchText, 0o644); err != nil {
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
