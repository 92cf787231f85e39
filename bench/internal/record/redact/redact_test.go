package redact

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/hotpath/bench/internal/record"
)

func TestVariable(t *testing.T) {
	for assignment, want := range map[string]string{
		"GOGC=400":                   "400",
		"GOEXPERIMENT=nogreenteagc":  "nogreenteagc",
		"WORKERS=4":                  "4",
		"BUFFER=64KiB":               "64KiB",
		"API_KEY=abc":                "MASKED1",
		"DB_PASSWORD=1234":           "MASKED1",
		"DATA=/home/ann/data":        "MASKED1",
		"GOPROXY=https://a:b@c.test": "MASKED1",
		"CC=/home/ann/bin/clang":     "clang",

		"GOFLAGS=-tags=a,b -ldflags=-X=m.token=abc -short":  "-tags=a,b -ldflags=-X=m.token=MASKED1 -short",
		`GOFLAGS='-ldflags=-s -X "m.a=x y" -X m.b=z -w'`:    `'-ldflags=-s -X "m.a=MASKED1" -X m.b=MASKED2 -w'`,
		`GOFLAGS=-ldflags=all=-X m.a='x y' --X=m.b=it's`:    `-ldflags=all=-X m.a=MASKED1 --X=m.b=MASKED2`,
		`GOFLAGS="-ldflags='-X=m.a=x y'"`:                   `"-ldflags='-X=m.a=MASKED1'"`,
		`GOFLAGS=-pgo=/home/ann/a.pprof -overlay="/a b/c"`:  `-pgo=a.pprof -overlay="c"`,
		`GOFLAGS=-toolexec=/opt/x/wrap --key abc`:           `-toolexec=wrap MASKED1`,
		`CGO_CFLAGS=-O3 -DN=8 -DKEY=abc -I/home/ann/vendor`: `-O3 -DN=8 -DKEY=MASKED1 -Ivendor`,
	} {
		name, value, _ := strings.Cut(assignment, "=")
		if got := new(Masker).Variable(name, value); got != want {
			t.Errorf("%s is saved as %s, want %s", assignment, got, want)
		}
	}
}

func TestTestFlags(t *testing.T) {
	got := new(Masker).TestFlags(strings.Fields("-test.short -test.skip Slow -n=8 -dsn=pg://a:b@c -copy pg://a:b@c -pin 1234 -quick -key=other"))
	if want := "-test.short -test.skip Slow -n=8 -dsn=MASKED1 -copy MASKED1 -pin MASKED2 -quick -key=MASKED3"; strings.Join(got, " ") != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestRun(t *testing.T) {
	root := filepath.Join(t.TempDir(), "my code")
	run := func(workload, about string, details ...string) *record.Run {
		r := &record.Run{Comparisons: []record.Comparison{{Tables: []record.Table{{Workload: workload, About: about}, {Workload: "path=/api/v1/users"}}}}}
		for _, detail := range details {
			r.Unmeasured = append(r.Unmeasured, record.Unmeasured{Detail: detail})
		}
		return r
	}
	var m Masker
	m.Variable("TOKEN", "abcdef")
	m.Variable("MODE", "fuse")
	got := run(strings.ReplaceAll(root, " ", "_")+"/in.txt", "from "+root,
		"stat "+root+"/data/a.bin: no such file", "open /mnt/ann/b.bin: denied", "abcdef is refused by pg://bob:pw@db.test/x?key=k", "see https://go.dev/doc/pgo")
	m.Run(got, []string{root, "/api"})
	want := run("./in.txt", "from .",
		"stat ./data/a.bin: no such file", "open b.bin: denied", "MASKED1 is refused by pg://MASKED3@db.test/x?MASKED4", "see https://go.dev/doc/pgo")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
