package pace

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"example.com/hotpath/impl/internal/guardpage"
	"example.com/hotpath/impl/maze/board"
)

// The lists are no longer than the passes are promised, and lie right by guard pages.
func TestFastestPassesMatchPortableOnesWithinTheirLists(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	groupFence := guardpage.New(t, 1)
	fences := [...]guardpage.Fence{guardpage.New(t, 1), guardpage.New(t, 1), guardpage.New(t, 1), guardpage.New(t, 1)}
	for n := 1; n <= 70; n++ {
		groups, ids := make([]group, n), make([]int32, n)
		for i, id := range rng.Perm(n) {
			ids[i], groups[i] = int32(id), group{
				view: view(rng.Uint64()), top: int16(rng.IntN(16) - middle), left: int16(rng.IntN(16) - middle),
				size: uint16(rng.Uint32()), at: uint8((1+rng.IntN(6))*viewSide + 1 + rng.IntN(6)), flags: flags(rng.IntN(32)),
			}
		}
		exit, along := board.Point{Row: rng.IntN(16), Col: rng.IntN(16)}, axis(n%2)
		play := func(p passes, groups []group, room [4][]int32) []any {
			woken := slices.Clone(p.wake(groups, room[0][:0], room[3], along, 4, 11))
			lists := stepLists{append(room[0][:0], ids...), room[1][:0], room[2][:0]}
			return []any{woken, p.step(groups, &lists, exit), lists, groups}
		}
		spacious := func() []int32 { return make([]int32, n+spareIDs) }
		want := play(&oneByOne{}, slices.Clone(groups), [4][]int32{spacious(), spacious(), spacious(), ids})

		var room [4][]int32
		var fence func(list int)
		fence = func(list int) {
			if list < len(room) {
				guardpage.Each(fences[list], [][]int32{spacious(), spacious(), spacious(), ids}[list], func(fenced []int32) {
					room[list] = fenced
					fence(list + 1)
				})
				return
			}
			guardpage.Each(groupFence, groups, func(groups []group) {
				if got := play(fastestPasses(), groups, room); !reflect.DeepEqual(got, want) {
					t.Fatalf("%d groups: got %v, want %v", n, got, want)
				}
			})
		}
		fence(0)
	}
}
