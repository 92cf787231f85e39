package explain

import (
	"errors"
	"flag"
	"io"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/google/pprof/driver"
	pprof "github.com/google/pprof/profile"
)

// driverMutex guards pprof's global configuration.
var driverMutex sync.Mutex

// webInterface returns the handlers of pprof's web interface for a profile, by
// path. It listens on nothing and writes nothing.
func webInterface(p *pprof.Profile, sourcePath string) (map[string]http.Handler, error) {
	driverMutex.Lock()
	defer driverMutex.Unlock()
	defer setConfigDir()()

	var handlers map[string]http.Handler
	err := driver.PProf(&driver.Options{
		Flagset: &flagSet{
			FlagSet: flag.NewFlagSet("pprof", flag.ContinueOnError),
			args:    []string{"-http=localhost:0", "-symbolize=none", "-source_path=" + sourcePath, "profile"},
		},
		Fetch: inMemory{p},
		Obj:   noBinaries{},
		UI:    silentUI{},
		HTTPServer: func(args *driver.HTTPServerArgs) error {
			handlers = args.Handlers
			return nil
		},
	})
	return handlers, err
}

// setConfigDir gives a process without a home, as under cron, a configuration
// folder for a moment, because pprof will not start without the name of one.
func setConfigDir() (restore func()) {
	if _, err := os.UserConfigDir(); err == nil {
		return func() {}
	}
	before := map[string]string{}
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		before[name] = os.Getenv(name)
		_ = os.Setenv(name, os.DevNull) // if this fails, pprof says so
	}
	return func() {
		for name, value := range before {
			if _ = os.Unsetenv(name); value != "" {
				_ = os.Setenv(name, value)
			}
		}
	}
}

// A flagSet gives pprof a command line of our own.
type flagSet struct {
	*flag.FlagSet
	args []string
}

func (f *flagSet) StringList(name, value, usage string) *[]*string {
	return &[]*string{f.String(name, value, usage)}
}

func (*flagSet) ExtraUsage() string { return "" }

func (*flagSet) AddExtraUsage(string) {}

func (f *flagSet) Parse(func()) []string {
	if f.FlagSet.Parse(f.args) != nil {
		return nil
	}
	return f.Args()
}

type inMemory struct{ profile *pprof.Profile }

// Fetch names no source, or pprof would keep a copy in the user's home.
func (m inMemory) Fetch(string, time.Duration, time.Duration) (*pprof.Profile, string, error) {
	return m.profile, "", nil
}

type noBinaries struct{}

var errNoBinary = errors.New("a run does not keep its binaries")

func (noBinaries) Open(string, uint64, uint64, uint64, string) (driver.ObjFile, error) {
	return nil, errNoBinary
}

func (noBinaries) Disasm(string, uint64, uint64, bool) ([]driver.Inst, error) {
	return nil, errNoBinary
}

// silentUI drops pprof's messages; its pages show their own errors.
type silentUI struct{}

func (silentUI) ReadLine(string) (string, error) { return "", io.EOF }

func (silentUI) Print(...any) {}

func (silentUI) PrintErr(...any) {}

func (silentUI) IsTerminal() bool { return false }

func (silentUI) WantBrowser() bool { return false }

func (silentUI) SetAutoComplete(func(string) string) {}
