package explain

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"html/template"
	"math"
	"path"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
	"example.com/hotpath/bench/internal/record/figure"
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
}

// A flameGraph is the stacks in a short form, which flame.js expands.
type flameGraph struct {
	Unit   string    `json:"unit"`
	Scale  float64   `json:"scale"` // of a value, to Unit
	Names  []string  `json:"names"`
	Stacks [][]int64 `json:"stacks"` // a value, then frames: twice the index of a name, plus one if inlined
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
	pages := c.flamePages(v)
	for _, page := range pages {
		page.Title, page.Back, page.Siblings = c.title()+": "+v.Impl, WayBack{"../" + back.Report, "../" + back.Page}, pages
		page.Headings = slices.Insert(page.Headings, 0, v.Impl)
		var html bytes.Buffer
		if err := flameTemplate.Execute(&html, page); err != nil {
			return nil, err
		}
		files[page.File] = html.Bytes()
	}
	if v.Flames.Diff == "" {
		return files, nil
	}
	// Every rival's differential holds the baseline, often the largest graph.
	graph, err := json.Marshal(timeGraph(c.Baseline.stacks.CPU))
	files[c.baselineScript()] = fmt.Appendf(nil, "const baseline = %s;\n", graph)
	return files, err
}

func (c *Comparison) baselineScript() string {
	return strings.TrimSuffix(c.Baseline.CPU, store.CPUSuffix) + ".cpu.js"
}

func (c *Comparison) flamePages(v *Variant) []flamePage {
	var pages []flamePage
	if v.Flames.CPU != "" {
		pages = append(pages, flamePage{
			File: v.Flames.CPU, View: "CPU", Graph: timeGraph(v.stacks.CPU),
			Note: fmt.Sprintf("One operation takes %s, from %d samples.", figure.Duration(v.Total.NS), v.Samples),
		})
	}
	if v.Flames.Allocs != "" {
		pages = append(pages, flamePage{
			File: v.Flames.Allocs, View: "Allocations", Graph: newFlameGraph(store.Allocs[0], "B", v.stacks.Allocs),
			Note: fmt.Sprintf("One operation allocates %s, from %d samples.", figure.Bytes(v.Total.Bytes), v.AllocSamples),
		})
	}
	if base := c.Baseline; v.Flames.Diff != "" {
		pages = append(pages, flamePage{
			File: v.Flames.Diff, View: "Against " + base.Impl, Graph: timeGraph(v.stacks.CPU), Baseline: c.baselineScript(), Headings: []string{base.Impl},
			Note: fmt.Sprintf("One operation takes %s against %s, from %d and %d samples, drawn to one scale. A function is blue where %s spends less in it, and orange where more.",
				figure.Duration(v.Total.NS), figure.Duration(base.Total.NS), v.Samples, base.Samples, v.Impl),
		})
	}
	return pages
}

func timeGraph(stacks []stack.Stack) flameGraph { return newFlameGraph(store.CPU[0], "ns", stacks) }

func newFlameGraph(q store.Quantity, unit string, stacks []stack.Stack) flameGraph {
	g := flameGraph{Unit: unit, Scale: 1 / q.FinePerUnit}
	for _, s := range withoutLines(stacks) {
		row := []int64{int64(math.Round(*q.Of(&s.Cost) * q.FinePerUnit))}
		for _, f := range s.Frames {
			row = append(row, g.frameCode(f))
		}
		g.Stacks = append(g.Stacks, row)
	}
	return g
}

func (g *flameGraph) frameCode(f stack.Frame) int64 {
	i := slices.Index(g.Names, f.Function)
	if i < 0 {
		i, g.Names = len(g.Names), append(g.Names, f.Function)
	}
	if f.Inlined {
		return int64(2*i + 1)
	}
	return int64(2 * i)
}

// withoutLines merges the stacks that pass through the same functions.
func withoutLines(stacks []stack.Stack) []stack.Stack {
	return stack.MergedBy(stacks, func(f *stack.Frame) { f.Line, f.Address = 0, 0 })
}
