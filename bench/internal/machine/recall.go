package machine

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/klauspost/cpuid/v2"

	"example.com/hotpath/bench/internal/machine/canary"
)

// RecallCanary tells the canary what this program last read on an undisturbed core of this machine,
// since a neighbour can stay for a whole run. The function that it returns saves that for the
// next process. Without a cache folder, each process goes by its own readings.
func RecallCanary() (save func()) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return func() {}
	}
	host, _ := os.Hostname()
	build, _ := debug.ReadBuildInfo()
	saved := savedReading{
		file:  filepath.Join(cache, "hotpath", "canary"),
		owner: fmt.Sprintf("%x", sha256.Sum256(fmt.Appendln(nil, host, cpuid.CPU.BrandName, runtime.NumCPU(), build))),
	}
	if yardsticks, ok := saved.read(time.Now()); ok {
		canary.Expect(yardsticks)
	}
	return func() {
		if yardsticks, ok := canary.Quickest(); ok {
			saved.write(yardsticks)
		}
	}
}

// A savedReading is a file that holds one reading, and whose it is.
type savedReading struct{ file, owner string }

func (s savedReading) read(now time.Time) (yardsticks float64, ok bool) {
	const lasts = 24 * time.Hour // a reading that no later one has matched may have been wrong
	text, _ := os.ReadFile(s.file)
	var when int64
	_, err := fmt.Sscanf(string(text), s.owner+" %g %d\n", &yardsticks, &when)
	return yardsticks, err == nil && yardsticks > 0 && now.Sub(time.Unix(when, 0)).Abs() < lasts
}

func (s savedReading) write(yardsticks float64) {
	if os.MkdirAll(filepath.Dir(s.file), 0o700) == nil {
		_ = os.WriteFile(s.file, fmt.Appendln(nil, s.owner, yardsticks, time.Now().Unix()), 0o600)
	}
}
