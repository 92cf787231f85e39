// Package progress tells the user how far a long job has come: by a bar on a
// terminal, and by an occasional line in a log. It draws only when told of a
// step, so that nothing of ours runs while a benchmark does.
package progress

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// logEvery is the least time between two lines of progress in a log.
const logEvery = 10 * time.Second

// A Phase is a stretch of work whose amount is known.
type Phase struct {
	w           io.Writer
	bar         *progressbar.ProgressBar // nil in a log
	done, total int64
	logged      time.Time
	mu          sync.Mutex
}

// Start prints a phase's title. Its total is in any unit that its steps use.
func Start(w io.Writer, title string, total int64) *Phase {
	fmt.Fprintln(w, title)
	p := &Phase{w: w, total: max(1, total), logged: time.Now()}
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.bar = progressbar.NewOptions64(p.total,
			progressbar.OptionSetWriter(w), progressbar.OptionSetWidth(20), progressbar.OptionSetPredictTime(true),
			progressbar.OptionShowDescriptionAtLineEnd(), progressbar.OptionClearOnFinish())
	}
	return p
}

// Step says what starts now, and how much of the total it is. Steps may be concurrent.
func (p *Phase) Step(what string, amount int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	done := min(p.done, p.total-1)
	p.done += amount
	if p.bar != nil {
		p.bar.Describe(fmt.Sprintf("%.36s", what))
		_ = p.bar.Set64(done) // a terminal that has gone is no reason to stop
	} else if time.Since(p.logged) >= logEvery {
		p.logged = time.Now()
		fmt.Fprintf(p.w, "  %3d%%  %s\n", 100*done/p.total, what)
	}
}

// End wipes the bar.
func (p *Phase) End() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
