package view

import "slices"

// A Block is either one section, or the tables of several small ones in a
// single list, which keeps hundreds of ordinary benchmarks readable.
type Block struct {
	Sections []*Section
	List     Group // set if there are several sections
}

// Blocks returns the sections, with neighbours that fit in one list joined.
func (r *Report) Blocks() []Block {
	var blocks []Block
	for i, s := range r.Sections {
		if i == 0 || !listable(r.Sections[i-1], s) {
			blocks = append(blocks, Block{Sections: []*Section{s}})
			continue
		}
		last := &blocks[len(blocks)-1]
		if last.List == nil {
			last.List = slices.Clone(last.Sections[0].listed)
		}
		last.Sections, last.List = append(last.Sections, s), append(last.List, s.listed...)
	}
	return blocks
}

func listable(a, b *Section) bool {
	onlyListed := func(s *Section) bool {
		return len(s.listed) == len(s.Tables) && len(s.Wholes) == 0 && len(s.scales()) == 0
	}
	alike := slices.EqualFunc(a.Variants, b.Variants, func(v, w *Variant) bool { return v.Name == w.Name || len(a.Variants) == 1 })
	return alike && onlyListed(a) && onlyListed(b) && a.Package == b.Package && a.Origin == b.Origin
}

// Title names a list of several sections.
func (b Block) Title() string {
	return joinSet(" in ", Plural(len(b.List), "benchmark"), b.Sections[0].Package)
}

// Panel is the list of a block of several sections.
func (b Block) Panel() Panel { return b.List.panel() }
