// Package gateaction tests the script of .github/actions/gate, where the go command would not look for tests.
package gateaction

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

const action = "../../.github/actions/gate"

// standIn takes the place of hotpath. It notes its arguments, and fails the gate.
const standIn = `#!/bin/sh
printf '%s\n' "$@" >"$RUNNER_TEMP/args"
run=$5/results/latest
mkdir -p "$run"
echo '{"gate": {"decision": "failed"}}' >"$run/summary.json"
echo '## Gate failed: "$(id)" [a.go:3](../blob/abc/a.go#L3)' >"$run/comment.md"
exit 1
`

const wantReport = `## Gate failed: "$(id)" [a.go:3](https://github.example/o/r/blob/abc/a.go#L3)`

// A job is what a runner gives the steps of a pull request's job, with a stand-in for the API.
type job struct {
	*testing.T
	temp, dir string
	env       []string

	mu       sync.Mutex
	comments []comment
	requests int
}

type comment struct {
	ID   int    `json:"id"`
	Body string `json:"body"`
	User struct {
		Type string `json:"type"`
	} `json:"user"`
}

func newJob(t *testing.T) *job {
	for _, tool := range []string{"bash", "curl", "git", "jq"} {
		if _, err := exec.LookPath(tool); err != nil || runtime.GOOS == "windows" {
			t.Skip("the action needs", tool)
		}
	}
	t.Parallel()
	j := &job{T: t, temp: t.TempDir(), dir: t.TempDir()}
	server := httptest.NewServer(j.api())
	t.Cleanup(server.Close)
	j.env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + j.temp, "GIT_CONFIG_NOSYSTEM=1", "RUNNER_TEMP=" + j.temp,
		"GITHUB_OUTPUT=" + j.temp + "/output", "GITHUB_STEP_SUMMARY=" + j.temp + "/summary", "GITHUB_EVENT_PATH=" + j.temp + "/event",
		"GITHUB_API_URL=" + server.URL, "GITHUB_SERVER_URL=https://github.example", "GITHUB_REPOSITORY=o/r", "GITHUB_RUN_ID=9",
		"GITHUB_EVENT_NAME=pull_request", "GITHUB_BASE_REF=main",
		"PACKAGES=./...", "FAIL_ABOVE=5%", "STRICT=false", "BUDGET=", "ARGS=", "BASE=", "FOLDER=", "NAME=hotpath", "TOKEN=right",
	}
	j.write(".gitconfig", "[user]\nname = Test\nemail = test@example.com\n")
	j.write("event", `{"pull_request": {"number": 7, "head": {"repo": {"full_name": "o/r"}}}}`)
	j.write("hotpath-bin/hotpath", standIn)
	return j
}

func (j *job) api() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /repos/o/r/issues/7/comments", func(w http.ResponseWriter, r *http.Request) {
		page, _ := strconv.Atoi(r.FormValue("page"))
		rest := j.comments[min(100*(page-1), len(j.comments)):]
		_ = json.NewEncoder(w).Encode(append([]comment{}, rest[:min(100, len(rest))]...))
	})
	mux.HandleFunc("POST /repos/o/r/issues/7/comments", func(_ http.ResponseWriter, r *http.Request) {
		c := comment{ID: len(j.comments)}
		c.User.Type = "Bot"
		_ = json.NewDecoder(r.Body).Decode(&c)
		j.comments = append(j.comments, c)
	})
	mux.HandleFunc("PATCH /repos/o/r/issues/comments/{id}", func(_ http.ResponseWriter, r *http.Request) {
		id, _ := strconv.Atoi(r.PathValue("id"))
		_ = json.NewDecoder(r.Body).Decode(&j.comments[id])
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		j.mu.Lock()
		defer j.mu.Unlock()
		if j.requests++; r.Header.Get("Authorization") != "Bearer right" {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		mux.ServeHTTP(w, r)
	})
}

// served returns the comments that the API holds, and how many requests it has had.
func (j *job) served() (comments []comment, requests int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Clone(j.comments), j.requests
}

func (j *job) write(name, text string) {
	path := filepath.Join(j.temp, name)
	_ = os.MkdirAll(filepath.Dir(path), 0o755) // or the next fails
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		j.Fatal(err)
	}
}

func (j *job) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(j.temp, name))
	return strings.TrimSpace(string(text))
}

// shell runs a command, which must end with a status, and returns what it printed.
func (j *job) shell(status int, command string, env ...string) string {
	j.Helper()
	cmd := exec.CommandContext(j.Context(), "bash", "-ec", command)
	script, _ := filepath.Abs(action + "/gate.sh")
	cmd.Dir, cmd.Env = j.dir, slices.Concat(j.env, []string{"GATE=" + script}, env)
	out, _ := cmd.CombinedOutput()
	if got := cmd.ProcessState.ExitCode(); got != status {
		j.Fatalf("%s: status %d, want %d\n%s", command, got, status, out)
	}
	return strings.TrimSpace(string(out))
}

// checkOut makes a shallow clone of a branch. The feature left main at the tag fork, and was merged into it at the tag parent.
func (j *job) checkOut(branch string) {
	j.shell(0, `git init -qb main "$RUNNER_TEMP/origin"; cd "$RUNNER_TEMP/origin"
		commit() { git commit -q --allow-empty -m "$1"; }
		commit first; commit fork; git tag fork
		git switch -qc feature; commit feature
		git switch -q main; commit parent; git tag parent
		git switch -qc merged; git merge -qm merge feature
		git switch -q main; commit later`)
	j.shell(0, `git clone -q --depth 1 --branch `+branch+` "file://$RUNNER_TEMP/origin" .`)
}

func TestBaseIsTheMergeBase(t *testing.T) {
	for branch, tag := range map[string]string{"merged": "parent", "feature": "fork", "main": "main"} {
		t.Run(branch, func(t *testing.T) {
			j := newJob(t)
			j.checkOut(branch)
			if branch == "main" {
				j.shell(0, "git commit -q --allow-empty -m local")
			}
			want := j.shell(0, `git -C "$RUNNER_TEMP/origin" rev-parse `+tag)
			for range 2 { // the second time the clone is whole
				j.shell(1, `"$GATE" run`)
				if args := j.read("args"); !strings.Contains(args, "--base\n"+want) {
					t.Errorf("the base is not %s:\n%s", want, args)
				}
			}
			j.shell(2, `"$GATE" run`, "BASE=nowhere")
			j.shell(2, `"$GATE" run`, "GITHUB_BASE_REF=")
		})
	}
}

func TestInputsStayText(t *testing.T) {
	j := newJob(t)
	j.checkOut("merged")
	j.shell(1, `touch file; "$GATE" run`, "PACKAGES=./a/... *\n;true", "FAIL_ABOVE=5% allocs/op=0%", "BUDGET=`true`", "STRICT=true", "ARGS=--run\n$(true) a|b\n")
	want := []string{"--strict=true", "--budget", "`true`", "--fail-above", "5%", "--fail-above", "allocs/op=0%", "./a/...", "*", ";true", "--run", "$(true) a|b"}
	if got := strings.Split(j.read("args"), "\n")[5:]; !slices.Equal(got, want) {
		t.Errorf("arguments %q, want %q", got, want)
	}
	for _, input := range []string{"BASE=--all", "BASE=main:other", "STRICT=yes", "FAIL_ABOVE= "} {
		if out := j.shell(2, `"$GATE" run`, input); !strings.HasPrefix(out, "::error") {
			t.Errorf("%s: %s", input, out)
		}
	}
	text, err := os.ReadFile(action + "/action.yml")
	if commands := regexp.MustCompile(`run: .*`).FindAll(text, -1); err != nil || len(commands) == 0 ||
		slices.ContainsFunc(commands, func(c []byte) bool { return !regexp.MustCompile(`^run: '"\$\w+/gate.sh" \w+'$`).Match(c) }) {
		t.Errorf("every step must run the script and no more: %q, %v", commands, err)
	}
}

func TestOneCommentIsKeptUpToDate(t *testing.T) {
	j := newJob(t)
	j.checkOut("merged")
	const others = 130
	j.mu.Lock()
	for id := range others {
		j.comments = append(j.comments, comment{ID: id, Body: "<!-- hotpath gate: hotpath --> from a passer-by"})
	}
	j.mu.Unlock()
	j.shell(1, `"$GATE" run`)
	var folder string
	if _, err := fmt.Sscanf(j.read("output"), "folder=%s\ndecision=failed", &folder); err != nil || j.read("summary") != wantReport {
		t.Fatalf("outputs %q (%v), summary %q", j.read("output"), err, j.read("summary"))
	}
	for _, step := range []struct {
		input string
		count int
		last  string
	}{
		{"FOLDER=" + folder, 1, wantReport},
		{"FOLDER=", 1, "could not be compared"}, // an earlier decision must not stand
		{"FOLDER=" + folder, 1, "/o/r/actions/runs/9"},
		{"NAME=second -->", 2, "<!-- hotpath gate: second%20--%3E -->"},
	} {
		j.shell(0, `"$GATE" comment`, step.input)
		comments, _ := j.served()
		if ours := comments[others:]; len(ours) != step.count || !strings.Contains(ours[len(ours)-1].Body, step.last) {
			t.Fatalf("with %s the comments are %v", step.input, ours)
		}
	}
}

func TestGateWorksWithoutTheComment(t *testing.T) {
	j := newJob(t)
	for _, event := range []string{`{"pull_request": {"number": 7, "head": {"repo": {"full_name": "fork/r"}}}}`, `{"before": "abc"}`} {
		j.write("other", event)
		out := j.shell(0, `"$GATE" comment`, "GITHUB_EVENT_PATH="+j.temp+"/other")
		if _, requests := j.served(); requests > 0 || !strings.HasPrefix(out, "No comment") {
			t.Errorf("%s: %d requests, and: %s", event, requests, out)
		}
	}
	out := j.shell(0, `"$GATE" comment`, "TOKEN=read-only")
	if comments, _ := j.served(); !strings.Contains(out, "::warning") || len(comments) > 0 {
		t.Errorf("with a token that may not write: %s", out)
	}
}
