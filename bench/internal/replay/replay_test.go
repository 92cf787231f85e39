package replay

import (
	"cmp"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/hotpath/impl/marble"
	"example.com/hotpath/impl/maze"
	"example.com/hotpath/impl/outline"
)

func drawer[P any](parse func(string, io.Reader) ([]P, error), draw func(*P) (Replay, error)) func(string) (Replay, error) {
	return func(input string) (Replay, error) {
		cases, err := parse("input", strings.NewReader(input))
		if err != nil {
			return Replay{}, err
		}
		return draw(&cases[0])
	}
}

var drawMaze, drawMarble, drawOutline = drawer(maze.Parse, Maze), drawer(marble.Parse, Marble), drawer(outline.Parse, Outline)

var examples = []struct {
	draw          func(string) (Replay, error)
	input, answer string
	captions      []string // all but the first
}{
	{drawMaze, "3 1 9\n0 1 0\n0 0 0\n0 0 0\n1 3\n1 1\n", "2\n2 3", []string{
		"Turn 1: 0 steps, 0 in all.",
		"Turn 1: the 3×3 square at row 1, column 1 turns clockwise, and its walls weaken.",
		"Turn 2: 1 step, 1 in all.",
		"Turn 2: the 2×2 square at row 1, column 2 turns clockwise, and its walls weaken.",
		"Turn 3: 1 step, 2 in all. The exit takes 1 runner.",
		"The last runner has left, so nothing turns. 2 steps in all, and the exit is at row 2, column 3.",
	}},
	{drawMarble, "4 6\n######\n#R..##\n#B#O.#\n######\n", "2", []string{
		"Tilt 1: right.", "Tilt 2: down. Red drops.", "A shortest solution takes 2 tilts: RD.",
	}},
	{drawMarble, "3 5\n#####\n#ORB#\n#####\n", "-1", []string{"Tilt 1: left. Both marbles drop.", "No sequence of tilts drops red alone."}},
	{drawOutline, "[[1,1,2,2],[2,2,3,3]], 1, 2, 3, 2", "2", []string{
		"Rectangle 2 of 2: from (2, 2) to (3, 3).",
		"The outline is 8 long. The character is at (1, 2), and the item at (3, 2).",
		"One way round is 2 long.", "The other way is 6 long.", "The shortest walk is 2 long.",
	}},
	{drawOutline, "[[-1,-1,2,2]], 2, 2, 2, 2", "0", []string{
		"The outline is 12 long. The character is at (2, 2), and the item at (2, 2).", "The shortest walk is 0 long.",
	}},
}

func TestFrames(t *testing.T) {
	for _, e := range examples {
		r, err := e.draw(e.input)
		if err != nil {
			t.Fatal(err)
		}
		var captions []string
		for _, frame := range r.Frames[1:] {
			captions = append(captions, frame.Caption)
		}
		if answer := r.Frames[len(r.Frames)-1].Answer; answer != e.answer || !slices.Equal(captions, e.captions) {
			t.Errorf("%q: got %q and %q", e.input, captions, answer)
		}
	}
}

func TestLimits(t *testing.T) {
	row := strings.Repeat("0 ", 33) + "\n"
	_, wide := drawMaze("33 1 1\n" + strings.Repeat(row, 33) + "1 1\n2 2\n")
	_, tall := drawMarble("33 3\n###\n#R#\n#B#\n#O#\n" + strings.Repeat("###\n", 29))
	_, far := drawOutline("[[-1000000000,0,1000000000,1]], 0, 0, 1, 0")
	for want, err := range map[string]error{"at most N=32": wide, "at most 32 by 32": tall, "is 2000000000 by 1": far} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// TestInChromium steps through every frame by keyboard, at a phone's width.
func TestInChromium(t *testing.T) {
	const note = `</script><b>&amp;`
	page := Page{Title: note, Note: note}
	for _, e := range examples {
		r, err := e.draw(e.input)
		must(t, err)
		page.Replays = append(page.Replays, r)
	}
	html, err := page.HTML()
	must(t, err)
	file := filepath.Join(t.TempDir(), "replay.html")
	must(t, os.WriteFile(file, html, 0o644))

	ctx := browse(t)
	after := func(keys, script string) string {
		t.Helper()
		must(t, chromedp.Do(ctx, chromedp.KeyEvent(keys)))
		text, err := chromedp.Run(ctx, chromedp.Evaluate[string](script))
		must(t, err)
		return text
	}
	must(t, chromedp.Do(ctx, chromedp.EmulateViewport(360, 700), chromedp.Navigate("file:///"+strings.TrimPrefix(filepath.ToSlash(file), "/"))))
	if got := after("", `document.querySelector("h1").innerText + document.documentElement.scrollWidth`); got != note+"360" {
		t.Errorf("the title and the width are %q", got)
	}
	if got := after(" ", `$("play").innerText`) + after(" "+kb.Home, `$("play").innerText`); got != "PausePlay" {
		t.Errorf("Space, twice, makes the button say %q", got)
	}
	for _, e := range examples {
		var captions []string // a caption changes only once its picture is painted
		for range e.captions {
			captions = append(captions, after(kb.ArrowRight, `$("caption").innerText`))
		}
		if answer := after(kb.Home+kb.End, `$("answer").innerText`); answer != e.answer || !slices.Equal(captions, e.captions) {
			t.Errorf("%q: the page shows %q and %q", e.input, captions, answer)
		}
		after("", `$("case").focus(), ""`)
		after(kb.ArrowDown, `$("case").blur(), ""`)
	}
}

func browse(t *testing.T) context.Context {
	path, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip("the browser test needs Chromium on PATH, or named by $CHROMIUM")
	}
	must(t, err)
	ctx, giveUp := context.WithTimeout(t.Context(), 2*time.Minute)
	ctx, stop := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); stop(); giveUp() })
	return ctx
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
