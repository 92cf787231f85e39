package markdown

import (
	"slices"

	"example.com/hotpath/bench/internal/report/view"
)

// MaxComment bounds comment.md, in bytes.
const MaxComment = 4000

// The most characters that a comment gives to a cell, and to a paragraph.
const longestCell, longestLine = 160, 300

// Comment returns the opening alone, for a pull request. It lists as many rows as
// fit, and needs no image or other file.
func Comment(r *view.Report) []byte {
	footer := "<sub>" + r.IntervalKey() + " The run's report.html has every table and profile.</sub>\n"
	var d *document
	var panels []view.Panel
	fits := func() bool {
		d = newDocument("")
		d.comment = true
		d.opening(panels)
		return d.Len()+len(footer) < MaxComment
	}
	for most := view.OneScreen; most > 0; most-- {
		if panels = r.Opening(most); fits() {
			return []byte(d.String() + footer)
		}
	}
	// The panels come in the order of their weight, and the decision always fits.
	for len(panels) > 1 && !fits() {
		panels = panels[:len(panels)-1]
	}
	if !fits() {
		panels = []view.Panel{{Title: panels[0].Title, Gist: panels[0].Gist}}
		fits()
	}
	return []byte(d.String() + footer)
}

// clip shortens in the middle what would take much of a comment by itself.
func (d *document) clip(s string, most int) string {
	if runes := []rune(s); d.comment && len(runes) > most {
		return string(slices.Concat(runes[:most/2], []rune("…"), runes[len(runes)-most/2:]))
	}
	return s
}
