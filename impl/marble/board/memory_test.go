package board_test

import (
	"runtime"
	"testing"

	"example.com/hotpath/impl/marble/board"
	"example.com/hotpath/impl/variant"
)

func TestDiscardedBuffersAreCollectedBeforeTheirRoomIsReused(t *testing.T) {
	const budget = 1 << 20
	memory := board.NewMemory(variant.Options{MaxMemory: budget})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range 2 {
		if err := memory.Claim("everything", budget); err != nil {
			t.Fatal(err)
		}
		memory.DiscardAll()
	}
	runtime.ReadMemStats(&after)
	if got := after.NumForcedGC - before.NumForcedGC; got != 1 {
		t.Errorf("got %d collections, want 1, before the second claim", got)
	}
}
