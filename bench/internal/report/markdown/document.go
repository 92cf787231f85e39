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
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "#", `\#`, "$", `\$`)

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
	root   string // leads from the document to the run's results folder
	charts map[string][]byte
	slugs  view.Slugs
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

// table writes rows, of which the first has the headings, leaving out columns
// with nothing under them. Align has an l or an r for each column.
func (d *document) table(align string, rows [][]markup) {
	if len(rows) < 2 {
		return
	}
	var rule []markup
	for _, side := range align {
		rule = append(rule, map[rune]markup{'l': "---", 'r': "--:"}[side])
	}
	for _, row := range slices.Insert(slices.Clone(rows), 1, rule) {
		for i, cell := range row {
			if slices.ContainsFunc(rows[1:], func(r []markup) bool { return r[i] != "" }) {
				d.WriteString("| " + string(cell) + " ")
			}
		}
		d.WriteString("|\n")
	}
	d.WriteString("\n")
}

// grid writes a table under a title, which stands in its corner.
func (d *document) grid(title string, g view.Grid) {
	g = g.Brief()
	align, rows := "", make([][]markup, 1+len(g.Rows))
	for i, c := range g.Columns {
		align += map[bool]string{true: "l", false: "r"}[c.Left]
		heading := title
		if i > 0 {
			heading = strings.ToUpper(c.Heading[:1]) + c.Heading[1:]
		}
		rows[0] = append(rows[0], text(heading))
		for j, row := range g.Rows {
			cell := text(row[i].Text)
			if row[i].Tone == view.Won {
				cell = strong(row[i].Text)
			}
			rows[j+1] = append(rows[j+1], cell)
		}
	}
	d.table(align, rows)
}

func (d *document) smallPrint(method string, notes []string) {
	d.block("<sub>" + text(method) + "</sub>")
	d.list(texts(notes...))
}

func (d *document) chart(c *chart.Chart) {
	if c != nil {
		file := Folder + "/" + d.slugs.For(c.Title) + ".svg"
		d.charts[file] = c.File()
		d.block("![" + text(c.Title) + "](" + markup(d.root+file) + ")")
	}
}
