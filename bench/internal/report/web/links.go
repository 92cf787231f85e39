package web

import (
	"html/template"
	"path"
	"regexp"
	"strconv"
	"strings"

	"example.com/hotpath/bench/internal/report/view"
)

// pageOf returns the page of a variant's profile on a table, or nil. For no
// table, as in a row that spans several, it is that of its only profile.
func (s *site) pageOf(v *view.Variant, t *view.Table) *variantPage {
	pages := s.pagesOfVariant[v]
	for _, page := range pages {
		if page.Table == t || t == nil && len(pages) == 1 {
			return page
		}
	}
	return nil
}

// Escaping leaves all of these characters as they are.
var place = regexp.MustCompile(`([\pL\pN_./-]+\.(?:go|s)):(\d+)`)

// prose writes a cell's text, and links each file.go:37 in it to that line's listing.
func (s *site) prose(c view.Cell) template.HTML {
	text := string(withCode(c.Text))
	if c.Profiled == nil {
		return template.HTML(text)
	}
	var linked strings.Builder
	done := 0
	for _, at := range place.FindAllStringSubmatchIndex(text, -1) {
		number, _ := strconv.Atoi(text[at[4]:at[5]])
		// A sentence names a variant before its lines, and two sides have the same files.
		link, named := "", -2
		for _, row := range append([]*view.Row{c.Profiled}, c.Profiled.Table().Rows...) {
			page, mention := s.pageOf(row.Variant, row.Table()), strings.LastIndex(text[:at[0]], template.HTMLEscapeString(row.Impl)+" ")
			if page != nil && mention > named {
				if anchor := page.anchorAt(path.Base(text[at[2]:at[3]]), number); anchor != "" {
					link, named = escapePath(Folder+"/"+page.File)+"#"+anchor, mention
				}
			}
		}
		if link != "" {
			linked.WriteString(text[done:at[0]] + `<a href="` + link + `">` + text[at[0]:at[1]] + "</a>")
			done = at[1]
		}
	}
	return template.HTML(linked.String() + text[done:])
}

// anchorAt returns the id of a line that the page lists, or nothing.
func (p *variantPage) anchorAt(file string, number int) string {
	for _, l := range p.Listings() {
		for _, line := range l.Lines {
			if anchor := p.Anchor(l.Function, l.File, line); anchor != "" && line.Number == number && path.Base(l.File) == file {
				return anchor
			}
		}
	}
	return ""
}
