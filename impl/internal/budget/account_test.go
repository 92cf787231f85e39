package budget_test

import (
	"runtime"
	"testing"

	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/variant"
)

func TestDiscardedBuffersAreCollectedBeforeTheirRoomIsReused(t *testing.T) {
	const limit = 1 << 20
	memory := budget.NewAccount(variant.Options{MaxMemory: limit})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range 2 {
		if err := memory.Claim("everything", limit); err != nil {
			t.Fatal(err)
		}
		memory.DiscardAll()
	}
	runtime.ReadMemStats(&after)
	if got := after.NumForcedGC - before.NumForcedGC; got != 1 {
		t.Errorf("got %d collections, want 1, before the second claim", got)
	}
}

// growing holds as many bytes as the problem says, in the part that it names.
type growing struct {
	account *budget.Account
	claimed [2]int64
}

type demand struct{ part, bytes int64 }

func (g *growing) Solve(d *demand) (held int64, err error) {
	err = g.account.Hold("the part", &g.claimed[d.part], d.bytes)
	return g.account.Held(), err
}

func TestKeptBuffersAreNeverTheReasonForADecline(t *testing.T) {
	keeper := budget.Keep(variant.Options{MaxMemory: 100}, func(_ variant.Options, a *budget.Account) *growing {
		return &growing{account: a}
	})
	for _, step := range []struct {
		demand
		held int64
	}{{demand{0, 40}, 40}, {demand{0, 10}, 40}, {demand{0, 60}, 60}, {demand{1, 40}, 100}, {demand{1, 41}, 41}} {
		if held, err := keeper.Solve(&step.demand); err != nil || held != step.held {
			t.Errorf("after %v it holds %d, %v; want %d", step.demand, held, err, step.held)
		}
	}
	const want = "the part needs 101 B, over the memory budget of 100 B (--max-memory)"
	if _, err := keeper.Solve(&demand{0, 101}); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
