package check

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"example.com/hotpath/bench/internal/cli/progress"
	"example.com/hotpath/bench/internal/problems"
)

// shrinkTime bounds the shrinking, which a slow program or a large case could make endless.
const shrinkTime = 45 * time.Second

// shrink simplifies a failing case for as long as it fails in the same way. It
// returns the simplest that it found, and whether it tried all that it could.
func (c Check) shrink(ctx context.Context, failed trial) (simplest trial, finished bool) {
	ctx, cancel := context.WithTimeout(ctx, shrinkTime)
	defer cancel()
	phase := progress.Start(c.Stderr, fmt.Sprintf("A case failed. Shrinking it, for at most %v (Ctrl-C keeps what there is)", shrinkTime), int64(shrinkTime))
	defer phase.End()

	key := func(c problems.Case) [sha256.Size]byte { return sha256.Sum256([]byte(c.Input())) }
	tried, last := map[[sha256.Size]byte]bool{key(failed): true}, time.Now()
	// A change that did not help seldom helps after the next one that does. So a pass
	// goes on from the same place in the new case's list, and the last pass tries it all.
	for skip := 0; ; {
		var places []int // in the list, of the cases tried in this pass
		untried := func(yield func(problems.Case) bool) {
			place := 0
			for next := range failed.Simpler(ctx) {
				if place++; place > skip && !tried[key(next)] {
					if places = append(places, place-1); !yield(next) {
						return
					}
				}
			}
		}
		resume, n := -1, 0
		for t, err := range c.trials(ctx, untried) {
			if err != nil {
				return failed, false
			}
			phase.Step(fmt.Sprintf("down to %d bytes", len(failed.Input())), int64(time.Since(last)))
			tried[key(t)], last = true, time.Now()
			if t.Fault == failed.Fault {
				failed, resume = t, places[n]
				break
			}
			n++
		}
		if resume < 0 && skip == 0 || ctx.Err() != nil {
			return failed, ctx.Err() == nil
		}
		skip = max(0, resume)
	}
}
