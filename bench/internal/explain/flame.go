package explain

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"html/template"
	"math"
	"path"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
	"example.com/hotpath/bench/internal/record/figure"
	"example.com/hotpath/bench/internal/stats"
)

var (
	//go:embed assets/flame.html
	flameHTML string
	//go:embed assets/flame.js
	flameScript []byte
	//go:embed assets/flame.css
	flameStyle []byte

	flameTemplate = template.Must(template.New("flame").Funcs(template.FuncMap{"base": path.Base}).Parse(flameHTML))
)

// A flamePage is what the template needs for one page.
type flamePage struct {
	File              string // relative to the profiles folder
	Title, View, Note string
	Back              WayBack
	Headings          []string // one for each graph
	Siblings          []flamePage
	Graph             flameGraph
	Baseline          string // in a differential, the script that holds the other graph

	// A page that stands alone holds what the others link to.
	Other  *flameGraph
	Script template.JS
	Style  template.CSS
}

func (p flamePage) html() ([]byte, error) {
	var html bytes.Buffer
	err := flameTemplate.Execute(&html, p)
	return html.Bytes(), err
}

func (p flamePage) standalone() ([]byte, error) {
	p.Script, p.Style, p.Baseline = template.JS(flameScript), template.CSS(flameStyle), ""
	return p.html()
}

// A flameGraph is the stacks in a short form, which flame.js expands.
type flameGraph struct {
	Unit  string  `json:"unit"`
	Scale float64 `json:"scale"` // of a value, to Unit
	Root  string  `json:"root"`  // the name of the whole
	// Samples gives the sampling error. In a differential, zero says that no difference is sure.
	Samples float64   `json:"samples"`
	Names   []string  `json:"names"`
	Stacks  [][]int64 `json:"stacks"` // a value, then frames: twice the index of a name, plus one if inlined
}

// A WayBack leads from the run's profiles folder to the places that link to a
// flame graph. Its URLs are escaped.
type WayBack struct {
	Report string // the comparison's table of profiles
	Page   string // the variant's
}

// FlameFiles returns the pages named by a variant's Flames, and the scripts and
// style that they need, by their paths in the profiles folder.
func (c *Comparison) FlameFiles(v *Variant, back WayBack) (map[string][]byte, error) {
	files := map[string][]byte{"flame.js": flameScript, "flame.css": flameStyle}
	pages := v.flamePages()
	for _, page := range pages {
		page.Title, page.Back, page.Siblings = c.title()+": "+v.Impl, WayBack{"../" + back.Report, "../" + back.Page}, pages
		html, err := page.html()
		if err != nil {
			return nil, err
		}
		files[page.File] = html
	}
	if v.Flames.Diff == "" {
		return files, nil
	}
	// Every rival's differential holds the baseline, often the largest graph.
	graph, err := json.Marshal(v.before.timeGraph())
	files[v.before.graphScript()] = fmt.Appendf(nil, "const baseline = %s;\n", graph)
	return files, err
}

func (v *Variant) graphScript() string { return store.FileOf(v.Profile, ".cpu.js") }

// FlamePage returns v's CPU flame graph as one page that needs no other file. If
// base is not nil, it shows how the two differ.
func (c *Comparison) FlamePage(v, base *Variant) ([]byte, error) {
	page := v.cpuPage()
	if base != nil {
		page = v.differentialPage(base)
		page.Other = new(base.timeGraph())
	}
	page.Title = c.title() + ": " + v.Impl
	return page.standalone()
}

func (v *Variant) flamePages() (pages []flamePage) {
	if v.Flames.CPU != "" {
		pages = append(pages, v.cpuPage())
	}
	if v.Flames.Allocs != "" {
		pages = append(pages, flamePage{
			File: v.Flames.Allocs, View: "Allocations", Headings: []string{v.Impl},
			Graph: newFlameGraph(v.stacks.Allocs, bytesColumn.of, store.Allocs[0].FinePerUnit, "B"),
			Note:  fmt.Sprintf("One operation allocates %s, from %d samples.", figure.Bytes(v.Total.Bytes), v.AllocSamples),
		})
	}
	if v.Flames.Diff != "" {
		page := v.differentialPage(v.before)
		page.Baseline = v.before.graphScript()
		pages = append(pages, page)
	}
	return pages
}

func (v *Variant) cpuPage() flamePage {
	return flamePage{
		File: v.Flames.CPU, View: "CPU", Headings: []string{v.Impl}, Graph: v.timeGraph(),
		Note: fmt.Sprintf("One operation takes %s, from %d samples.", figure.Duration(v.Total.NS), v.Samples),
	}
}

func (v *Variant) differentialPage(base *Variant) flamePage {
	page := flamePage{File: v.Flames.Diff, View: "Against " + base.Impl, Headings: []string{v.Impl, base.Impl}, Graph: v.timeGraph()}
	colours := "A function is blue where " + v.Impl + " clearly spends less in it, and orange where more."
	if v.comparison.verdict(base, v) == stats.Unclear {
		page.Graph.Samples, colours = 0, "The verdict is unclear, so any difference may be noise, and none is coloured."
	}
	page.Note = fmt.Sprintf("One operation takes %s against %s, from %d and %d samples. %s",
		figure.Duration(v.Total.NS), figure.Duration(base.Total.NS), v.Samples, base.Samples, colours)
	return page
}

func (v *Variant) timeGraph() flameGraph {
	return newFlameGraph(v.stacks.CPU, timeColumn.of, store.CPU[0].FinePerUnit, "ns")
}

// newFlameGraph keeps a cost to so many steps of its unit.
func newFlameGraph(stacks []stack.Stack, of func(stack.Cost) float64, steps float64, unit string) flameGraph {
	g := flameGraph{Unit: unit, Scale: 1 / steps, Root: "one operation", Samples: math.Round(stack.Sum(stacks).Samples), Stacks: [][]int64{}}
	indexes := map[string]int{}
	for _, s := range withoutLines(stacks) {
		row := []int64{int64(math.Round(of(s.Cost) * steps))}
		for _, f := range s.Frames {
			if _, named := indexes[f.Function]; !named {
				indexes[f.Function], g.Names = len(g.Names), append(g.Names, f.Function)
			}
			code := int64(2 * indexes[f.Function])
			if f.Inlined {
				code++
			}
			row = append(row, code)
		}
		g.Stacks = append(g.Stacks, row)
	}
	return g
}

// withoutLines merges the stacks that pass through the same functions.
func withoutLines(stacks []stack.Stack) []stack.Stack {
	return stack.MergedBy(stacks, func(f *stack.Frame) { f.Line, f.Address = 0, 0 })
}
