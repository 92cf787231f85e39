package pace

import (
	"example.com/hotpath/impl/maze/board"
	"example.com/hotpath/impl/maze/internal/branchfree"
)

// passes are the two loops that visit groups by the hundred. Either may write up to
// spareIDs entries past the end of a list that it fills, in place of a branch.
type passes interface {
	// step moves the groups that are awake, and returns the steps. Those that are
	// blocked fall asleep, with the flags of the lists that they need.
	step(groups []group, lists *stepLists, exit board.Point) (steps int)

	// wake appends to awake those of ids that are asleep on the lines from first to last.
	wake(groups []group, awake, ids []int32, along axis, first, last int) []int32
}

const spareIDs = 8

// stepLists hold groups' indexes. Each has room for all the groups, and spareIDs more.
type stepLists struct {
	awake    []int32 // before a step, and after it
	atRim    []int32 // those that stepped, and need a new view
	misfiled []int32 // those that fell asleep, and are not on the lists that their flags say
}

// An axis says whether lines are rows or columns.
type axis int

const (
	rows axis = iota
	columns
)

// oneByOne makes the passes on any CPU. Its reads miss the cache, so each pass first
// notes what happened, and only then fills its lists: while nothing waits for one
// group, not even the address of a store, the CPU fetches many at once.
type oneByOne struct {
	notes [256]uint8 // for as many groups at a time
}

// The notes of a step.
const (
	noteStepped = 1 << iota
	noteAtRim
	noteMisfiled
)

func (p *oneByOne) step(groups []group, lists *stepLists, exit board.Point) (steps int) {
	ids := lists.awake
	atRim, misfiled := lists.atRim[:len(ids)], lists.misfiled[:len(ids)]
	var moving, strays, sleepers int
	for rest := ids; len(rest) > 0; rest = rest[min(len(rest), len(p.notes)):] {
		batch := rest[:min(len(rest), len(p.notes))]
		for i, id := range batch {
			g := &groups[id]
			stepped := g.step(exit)
			steps += stepped * int(g.size)
			p.notes[i] = uint8(stepped*noteStepped + rim.bit(int(g.at))*noteAtRim + g.settle(stepped)*noteMisfiled)
		}
		for i, id := range batch {
			note := int(p.notes[i])
			ids[moving], atRim[strays], misfiled[sleepers] = id, id, id
			moving, strays, sleepers = moving+note&noteStepped, strays+note/noteAtRim&1, sleepers+note/noteMisfiled
		}
	}
	*lists = stepLists{ids[:moving], atRim[:strays], misfiled[:sleepers]}
	return steps
}

// step chooses by masks, as the branchless Stepper does, and returns 1 if it moves.
func (g *group) step(exit board.Point) int {
	at, from := int(g.at), g.point()
	down, right := branchfree.Sign(exit.Row-from.Row), branchfree.Sign(exit.Col-from.Col)
	vertical := g.view.bit(at+viewSide*down) & down
	horizontal := g.view.bit(at+right) & right &^ vertical
	g.at += uint8(viewSide*down&-vertical | right&-horizontal)
	return vertical | horizontal
}

// settle sets the flags after a step, and returns 1 if the group is misfiled. One that
// paces may need a list at one end of its corridor only, so it leaves a list only when
// it has woken in vain.
func (g *group) settle(stepped int) int {
	was, keeps := g.flags, -flags(stepped)
	asleep := g.needs() | was&onLists&-(was/moved&1)
	g.flags = (was|moved)&keeps | asleep&^keeps
	return branchfree.Sign(int((asleep ^ was&(onLists|viewMoved)) &^ keeps))
}

func (p *oneByOne) wake(groups []group, list, ids []int32, along axis, first, last int) []int32 {
	n, list := len(list), list[:cap(list)]
	for ; len(ids) > 0; ids = ids[min(len(ids), len(p.notes)):] {
		batch := ids[:min(len(ids), len(p.notes))]
		for i, id := range batch {
			g := &groups[id]
			at := g.point()
			line := at.Row + int(along)*(at.Col-at.Row)
			wakes := ^g.flags & awake &^ flags(((line-first)|(last-line))>>63)
			g.flags |= wakes
			p.notes[i] = uint8(wakes)
		}
		for i, id := range batch {
			list[n] = id
			n += int(p.notes[i])
		}
	}
	return list[:n]
}
