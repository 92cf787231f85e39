package view

import "slices"

// A Panel is a result with all that must be read beside it. A report is made of
// panels, so a format that can draw one can draw every kind of result. Any of
// the fields may be empty.
type Panel struct {
	Title    string
	Tone     Tone     // of the title
	Gist     string   // follows the title
	About    []string // paragraphs that come before the figures
	Grids    []Grid
	Omitted  string // stands for rows that are in a fold, where a format has no folds
	Notes    []string
	Command  string // to be pasted into a shell
	Concerns []Concern
	Method   []string // how the figures were measured; shown on request

	// Only a page has room for these.
	Subject any // what package chart may draw
	Folds   []Fold
}

// A Fold is detail that a page shows on request.
type Fold struct {
	Title  string
	Panels []Panel
}

func (p *Panel) add(g Grid) {
	if len(g.Rows) > 0 {
		p.Grids = append(p.Grids, g)
	}
}

func (p *Panel) fold(title string, panels ...Panel) {
	if panels = nonEmpty(panels); len(panels) > 0 {
		p.Folds = append(p.Folds, Fold{title, panels})
	}
}

func nonEmpty(panels []Panel) []Panel {
	return slices.DeleteFunc(panels, func(p Panel) bool {
		return p.Gist == "" && len(p.About)+len(p.Grids)+len(p.Notes)+len(p.Concerns)+len(p.Folds) == 0
	})
}

// paragraphs returns those of the texts that are not empty, as sentences.
func paragraphs(texts ...string) []string {
	var all []string
	for _, text := range texts {
		if text != "" {
			all = append(all, sentence(text))
		}
	}
	return all
}
