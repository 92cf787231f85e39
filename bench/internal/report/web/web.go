// Package web writes report.html and a page for each profiled variant. They
// need no script, server or network.
package web

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"math"
	"net/url"
	"path"
	"strings"

	"example.com/hotpath/bench/internal/explain"
	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/record/figure"
	"example.com/hotpath/bench/internal/report/chart"
	"example.com/hotpath/bench/internal/report/view"
)

const (
	// Index is the report's first page.
	Index = "report.html"
	// Folder holds the other pages.
	Folder = "pages"
)

var (
	//go:embed assets/*.html
	assets embed.FS
	//go:embed assets/style.css
	style string
	//go:embed assets/variant.css
	variantStyle string
)

// Files returns the pages of the named run, by their path in its results folder.
func Files(r *view.Report, name string) (map[string][]byte, error) {
	s := newSite(r, name)
	templates, err := template.New("").Funcs(s.functions()).ParseFS(assets, "assets/*.html")
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	render := func(file, template string, data any) error {
		var page bytes.Buffer
		if err := templates.ExecuteTemplate(&page, template, data); err != nil {
			return fmt.Errorf("writing %s: %w", file, err)
		}
		files[file] = page.Bytes()
		return nil
	}
	for _, pages := range s.pagesOf {
		for _, page := range pages {
			files[Folder+"/style.css"] = []byte(s.CSS)
			if err := render(Folder+"/"+page.File, "variant.html", page); err != nil {
				return nil, err
			}
		}
	}
	return files, render(Index, "report.html", s)
}

// A site is what report.html shows.
type site struct {
	*view.Report
	Name string
	CSS  template.CSS // inline, so that report.html can be sent on alone

	pagesOf        map[*view.Section][]*variantPage
	pagesOfVariant map[*view.Variant][]*variantPage
}

func newSite(r *view.Report, name string) *site {
	s := &site{
		Report: r, Name: name, CSS: template.CSS(chart.CSS() + style + variantStyle),
		pagesOf: map[*view.Section][]*variantPage{}, pagesOfVariant: map[*view.Variant][]*variantPage{},
	}
	slugs := view.Slugs{}
	for _, section := range r.Sections {
		s.pagesOf[section] = variantPages(section, slugs)
		for _, page := range s.pagesOf[section] {
			s.pagesOfVariant[page.Variant] = append(s.pagesOfVariant[page.Variant], page)
		}
	}
	return s
}

func (s *site) functions() template.FuncMap {
	return template.FuncMap{
		"prose": s.prose, "join": strings.Join, "charts": chart.Of, "pictures": chart.Pictures, "mark": chart.Marker, "colour": chart.Colour,
		"duration": figure.Duration, "bytes": figure.Bytes,
		"plural": view.Plural, "short": stack.ShortName, "trim": strings.TrimSpace, "base": path.Base,
		"share": share, "extent": extent, "signed": signed, "activities": activities, "skips": skips, "startsLine": explain.StartsLine, "withCode": withCode, "inCalls": inCalls,
		"runName": func() string { return s.Name }, "count": figure.Count,
		"page":  s.pageOf,
		"pages": func(section *view.Section) []*variantPage { return s.pagesOf[section] },
		// profileURL leads from the results folder to one of the run's profiles.
		"profileURL": func(file string) string { return "../../profiles/" + escapePath(s.Name+"/"+file) },
	}
}

func escapePath(p string) string { return (&url.URL{Path: p}).EscapedPath() }

// FirstScreen is the opening, with the rest of each long list in a fold.
func (s *site) FirstScreen() []view.Panel { return s.Opening(view.OneScreen) }

// AfterTables is the closing, folded in the same way.
func (s *site) AfterTables() []view.Panel { return s.Closing(view.OneScreen) }

// Contents returns the sections to which no list leads.
func (s *site) Contents() []*view.Section {
	var sections []*view.Section
	for _, b := range s.Blocks() {
		if b.List == nil {
			sections = append(sections, b.Sections[0])
		}
	}
	return sections
}

// extent is the size of part in whole percent, for the length of a bar.
func extent(part, whole float64) int {
	if percent := 100 * math.Abs(part) / whole; percent > 0 {
		return int(math.Round(min(percent, 100)))
	}
	return 0
}

func share(part, whole float64) string {
	if part <= 0 || whole <= 0 {
		return ""
	}
	return figure.Percent(part / whole)
}

// signed formats a change in time.
func signed(ns float64) string {
	if ns < 0 {
		return "−" + figure.Duration(-ns)
	}
	return "+" + figure.Duration(ns)
}
