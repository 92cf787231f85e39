package view

import "slices"

// A Block is either one section, or the tables of several small ones in a
// single list, which keeps hundreds of ordinary benchmarks readable.
type Block struct {
	Sections []*Section
	List     Group // set if there are several sections
}

// Blocks returns the sections, with those that fit in one list joined.
func (r *Report) Blocks() []Block {
	var blocks []Block
	for _, s := range r.Sections {
		i := slices.IndexFunc(blocks, func(b Block) bool { return listable(b.Sections[0], s) })
		if i < 0 {
			blocks = append(blocks, Block{Sections: []*Section{s}})
			continue
		}
		b := &blocks[i]
		if b.List == nil {
			b.List = slices.Clone(b.Sections[0].listed)
		}
		b.Sections, b.List = append(b.Sections, s), append(b.List, s.listed...)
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
