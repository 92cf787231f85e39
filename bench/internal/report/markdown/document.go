package markdown

import (
	"html"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/report/chart"
	"example.com/hotpath/bench/internal/report/view"
)

// markup is text that is ready for Markdown. Only text and strong make it from
// what a run holds.
type markup string

var escaper = strings.NewReplacer(
	"&", "&amp;", "<", "&lt;", ">", "&gt;",
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "#", `\#`, "$", `\$`,
	"@", "@<!---->") // or a comment would notify whoever has the name that follows

// inLink escapes what a URL may hold, but would end a link or a cell.
var inLink = strings.NewReplacer("(", "%28", ")", "%29", "|", "%7C")

func text(s string) markup { return markup(escaper.Replace(strings.TrimSpace(view.Printable(s)))) }

func strong(s string) markup {
	if s == "" {
		return ""
	}
	return "**" + text(s) + "**"
}

func texts(all ...string) []markup {
	row := make([]markup, len(all))
	for i, s := range all {
		row[i] = text(s)
	}
	return row
}

// A document is Markdown with the charts that it shows.
type document struct {
	strings.Builder
	root    string // leads from the document to the run's results folder
	charts  map[string][]byte
	slugs   view.Slugs
	comment bool // it is for a pull request, where links lead to the code and room is short
}

func newDocument(root string) *document {
	return &document{root: root, charts: map[string][]byte{}, slugs: view.Slugs{}}
}

func (d *document) block(m markup) {
	if m != "" {
		d.WriteString(string(m) + "\n\n")
	}
}

func (d *document) list(items []markup) {
	for _, item := range items {
		d.WriteString("- " + string(item) + "\n")
	}
	if len(items) > 0 {
		d.WriteString("\n")
	}
}

// fold hides what content writes behind a summary. That is HTML, not Markdown.
func (d *document) fold(name, gist string, content func()) {
	escape := func(s string) markup { return markup(html.EscapeString(view.Printable(s))) }
	d.block("<details><summary><b>" + escape(name) + "</b> " + escape(gist) + "</summary>")
	content()
	d.block("</details>")
}

// grid writes a table. The rows' notes get a column of their own.
func (d *document) grid(g view.Grid) {
	noted := slices.ContainsFunc(g.Rows, func(row view.Line) bool { return len(row.Notes) > 0 })
	var headings, rule []markup
	for _, c := range g.Columns {
		headings = append(headings, text(c.Heading))
		rule = append(rule, map[bool]markup{true: "---", false: "--:"}[c.Left])
	}
	if noted {
		headings, rule = append(headings, "notes"), append(rule, "---")
	}
	d.row(headings)
	d.row(rule)
	for _, row := range g.Rows {
		var cells []markup
		for _, c := range row.Cells {
			cells = append(cells, d.cell(c))
		}
		if noted {
			var notes []string
			for _, note := range row.Notes {
				notes = append(notes, string(d.cell(note)))
			}
			cells = append(cells, markup(strings.Join(notes, "<br>")))
		}
		d.row(cells)
	}
	d.WriteString("\n")
}

func (d *document) row(cells []markup) {
	for _, c := range cells {
		d.WriteString("| " + string(c) + " ")
	}
	d.WriteString("|\n")
}

func (d *document) cell(c view.Cell) markup {
	s := d.clip(c.Text, longestCell)
	m := text(s)
	switch {
	case c.Tone == view.Won || c.Tone == view.Strong || c.Tone == view.Bad:
		m = strong(s)
	case c.Tone == view.Code && s != "":
		m = "<code>" + m + "</code>"
	case c.Blob != "" && d.comment:
		m = "[" + m + "](" + markup(inLink.Replace(c.Blob)) + ")"
	}
	if c.Aside != "" {
		m += " (" + text(c.Aside) + ")"
	}
	return m
}

// chart saves a chart, and returns a link to it.
func (d *document) chart(c *chart.Chart) markup {
	file := Folder + "/" + d.slugs.For(c.Title) + ".svg"
	d.charts[file] = c.File()
	return "[" + text(c.Title) + "](" + markup(d.root+file) + ")"
}
