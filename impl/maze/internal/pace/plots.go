package pace

import (
	"iter"

	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/maze/board"
)

// groupsPerPlot is the least that a plot holds on average when a game starts.
const groupsPerPlot = 2

// plots cuts the board into squares, and keeps a list for each of the groups whose
// views have their corner in it.
type plots struct {
	shift  uint // from a line to its plot's
	across int
	firsts []int32 // by plot
	links  []link  // by group
}

type link struct {
	plot, previous, next int32
}

// none ends a list.
const none = -1

func mostPlots(groups int) int { return groups/groupsPerPlot + 1 }

func plotsMemory(groups int) int64 {
	return budget.SizeOf[int32](int64(mostPlots(groups))) + budget.SizeOf[link](int64(groups))
}

func (p *plots) reset(side, groups int) {
	for p.shift = 0; ; p.shift++ {
		if p.across = p.of(side-1-middle) + 1; p.across*p.across <= mostPlots(groups) {
			break
		}
	}
	p.firsts, p.links = budget.Fit(p.firsts, p.across*p.across), budget.Fit(p.links, groups)
	for i := range p.firsts {
		p.firsts[i] = none
	}
}

// of returns the row or column of plots for that of a view's corner.
func (p *plots) of(line int) int { return (line + middle) >> (p.shift % 64) }

func (p *plots) plotOf(g *group) int32 { return int32(p.of(int(g.top))*p.across + p.of(int(g.left))) }

func (p *plots) add(id int32, g *group) {
	plot := p.plotOf(g)
	next := p.firsts[plot]
	p.links[id], p.firsts[plot] = link{plot, none, next}, id
	if next != none {
		p.links[next].previous = id
	}
}

func (p *plots) remove(id int32) {
	l := p.links[id]
	if l.previous == none {
		p.firsts[l.plot] = l.next
	} else {
		p.links[l.previous].next = l.next
	}
	if l.next != none {
		p.links[l.next].previous = l.previous
	}
}

// refile follows a group's view, and reports whether that is in a new plot.
func (p *plots) refile(id int32, g *group) bool {
	if p.links[id].plot == p.plotOf(g) {
		return false
	}
	p.remove(id)
	p.add(id, g)
	return true
}

// neighbours yields the other groups in a group's plot.
func (p *plots) neighbours(id int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for other := p.firsts[p.links[id].plot]; other != none; other = p.links[other].next {
			if other != id && !yield(other) {
				return
			}
		}
	}
}

// find appends the groups that can see a cell within reach of the centre. The slice
// must have room for one more than all the groups.
func (p *plots) find(found []int32, groups []group, centre board.Point, reach int) []int32 {
	corners := board.Square{Top: centre.Row - reach - viewSide + 1, Left: centre.Col - reach - viewSide + 1, Side: 2*reach + viewSide}
	left, right := max(p.of(corners.Left), 0), min(p.of(centre.Col+reach), p.across-1)
	for row := max(p.of(corners.Top), 0); row <= min(p.of(centre.Row+reach), p.across-1); row++ {
		for _, id := range p.firsts[row*p.across+left : row*p.across+right+1] {
			for ; id != none; id = p.links[id].next {
				if g := &groups[id]; corners.Contains(board.Point{Row: int(g.top), Col: int(g.left)}) {
					found = append(found, id)
				}
			}
		}
	}
	return found
}
