package problems

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// A progress is how far a job has come. The job writes it and a display reads it.
type progress struct {
	mu             sync.Mutex
	current, cases int   // both 0 while the input is read
	done, total    int64 // within the current case, as its solver counts
}

func (p *progress) startCase(current, cases int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.current, p.cases, p.done, p.total = current, cases, 0, 0
}

func (p *progress) advance(done, total int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done, p.total = done, total
}

func (p *progress) describe() (text string, solving bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.cases == 0 {
		return "reading and checking the input", false
	}
	text = "solving"
	if p.cases > 1 {
		text += fmt.Sprintf(" case %d of %d", p.current, p.cases)
	}
	switch {
	case p.total > 0:
		text += fmt.Sprintf(": %d%%", 100*p.done/p.total)
	case p.done > 0:
		text += fmt.Sprintf(": %s steps so far", humanize.Comma(p.done))
	}
	return text, true
}

// show keeps a spinner on the terminal w until stop is called, which wipes it.
// A job that ends before the first tick shows nothing.
func (p *progress) show(w io.Writer, whileReading bool) (stop func()) {
	const unknownLength = -1
	spinner := progressbar.NewOptions(unknownLength, progressbar.OptionSetWriter(w), progressbar.OptionSetSpinnerChangeInterval(0))
	ticker := time.NewTicker(250 * time.Millisecond)
	quit := make(chan struct{})
	var display sync.WaitGroup
	display.Go(func() {
		for {
			select {
			case <-ticker.C:
				if text, solving := p.describe(); solving || whileReading {
					spinner.Describe(text)
				}
			case <-quit:
				_ = spinner.Clear() // a terminal that has gone costs no answer
				return
			}
		}
	})
	return func() {
		ticker.Stop()
		close(quit)
		display.Wait()
	}
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
