package explain

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
)

func TestFlamePages(t *testing.T) {
	m := newMachine(t)
	captures := m.slowAndFast()
	captures[1].Impl = `</script><b>"`
	c := m.load(captures...)
	files := map[string][]byte{}
	for _, v := range c.Variants {
		own, err := c.FlameFiles(v, WayBack{Report: "../../results/a%20b/report.html#sum", Page: "../../results/a%20b/pages/sum.html"})
		check(t, err)
		maps.Copy(files, own)
	}
	read := func(name ...string) string {
		content, ok := files[filepath.ToSlash(filepath.Join(name...))]
		equal(t, ok, true)
		return string(content)
	}

	slow, fast := c.Variants[0].Flames, c.Variants[1].Flames
	equal(t, []string{slow.Diff, fast.Allocs}, []string{"", ""})
	link := regexp.MustCompile(`(?:href|src)="([^"]*)"`)
	for _, name := range []string{slow.CPU, slow.Allocs, fast.CPU, fast.Diff} {
		page := read(name)
		contains(t, page, `href="../../../results/a%20b/report.html#sum"`)
		equal(t, strings.Contains(page, "<b>"), false)
		for _, match := range link.FindAllStringSubmatch(page, -1) {
			if !stack.HasAnyPrefix(match[1], "data:", "../../../results/") {
				read(filepath.Dir(name), match[1])
			}
		}
	}

	nanoseconds := func(pattern, file string) (total float64) {
		var graph flameGraph
		check(t, json.Unmarshal([]byte(regexp.MustCompile(pattern).FindStringSubmatch(read(file))[1]), &graph))
		for _, row := range graph.Stacks {
			total += float64(row[0]) * graph.Scale
		}
		return total
	}
	equal(t, nanoseconds(`drawFlameGraphs\((.*), baseline\)`, fast.Diff), 100)
	equal(t, nanoseconds(`baseline = (.*);`, c.Baseline.graphScript()), 300)
}

func TestPprofNeedsNoHomeAndLeavesItEmpty(t *testing.T) {
	for _, home := range []string{"", t.TempDir()} {
		for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
			t.Setenv(name, home)
		}
		handlers, err := webInterface(store.CPU.Encode([]stack.Stack{{Frames: []stack.Frame{{Function: "main.main"}}, Cost: stack.Cost{NS: 1}}}, "example"), "")
		check(t, err)
		equal(t, handlers["/top"] != nil, true)
		equal(t, os.Getenv("HOME"), home)
		left, _ := os.ReadDir(home)
		equal(t, len(left), 0)
	}
}

func TestTextFitsTheTerminal(t *testing.T) {
	m := newMachine(t)
	m.write("demo", strings.Replace(demoSource, "<script>", "\x1b[31m"+strings.Repeat("long ", 40), 1))
	c := m.load(m.slowAndFast()...)
	alone, against := c.Text(c.Baseline, nil), c.Text(c.Variant("fast"), c.Baseline)
	contains(t, alone, "slow: 300 ns, 64 B allocated (300 CPU samples)", "180 ns  60.0% ±7.2      64 B         1  demo.go:4   buffer := make([]int, len(in))")
	contains(t, against, "300 ns       100 ns      -200 ns        -64 B  total")
	for line := range strings.SplitSeq(alone+against, "\n") {
		if utf8.RuneCountInString(line) > textColumns || strings.ContainsAny(line, "\x1b\t") {
			t.Errorf("unfit for a terminal: %q", line)
		}
	}
	equal(t, []string{fit("미로탈출", 8), fit("미로탈출", 6), fit("abcd", 3)}, []string{"미로탈출", "미로…", "ab…"})
}

func TestServeShowsTheSavedSourceOfBothRevisions(t *testing.T) {
	m := newMachine(t)
	c := m.load(m.slowAndFast()...)
	head := c.Variant("fast")
	head.source.Excerpts[0].Lines[11] = "total -= -n"
	check(t, os.RemoveAll(m.root))

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	announcements, announce := io.Pipe()
	done := make(chan error, 1)
	go func() {
		done <- c.Serve(ctx, ":0", head, c.Baseline, announce)
		announce.Close()
	}()
	line, err := bufio.NewReader(announcements).ReadString('\n')
	check(t, err)
	url := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(line)
	get := func(path string) string {
		response, err := http.Get(url + path)
		check(t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		check(t, err)
		return string(body)
	}
	contains(t, get(""), "stackViewer(")
	contains(t, get("top?si=alloc_space"), `"Flat":-64`)
	contains(t, get("source"), "total -= -n", "total &#43;= n", "copy(buffer, in)")
	stop()
	check(t, <-done)
}

func TestServeStaysOnLoopbackUnlessTold(t *testing.T) {
	for address, want := range map[string]string{
		"8080": "127.0.0.1:8080", ":8080": "127.0.0.1:8080", "[::1]:80": "[::1]:80", "0.0.0.0:80": "0.0.0.0:80", "localhost": "localhost:0",
	} {
		equal(t, listenAddress(address), want)
	}
	handler := route(map[string]http.Handler{"/": http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})}, true)
	for host, want := range map[string]int{"localhost:80": http.StatusOK, "[::1]": http.StatusOK, "example.com:80": http.StatusForbidden} {
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "http://"+host+"/", nil))
		equal(t, response.Code, want)
	}
}
