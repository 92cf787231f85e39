package profile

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
)

var (
	//go:embed assets/flame.html
	flameHTML string
	//go:embed assets/flame.js
	flameScript string
	//go:embed assets/flame.css
	flameStyle string

	flameTemplate = template.Must(template.New("flame").Funcs(template.FuncMap{"base": path.Base}).Parse(flameHTML))
)

// A flamePage is what the template needs for one page.
type flamePage struct {
	File              string // relative to the profiles folder
	Title, View, Note string
	Report            string
	Siblings          []flamePage
	Graph             flameGraph
	Baseline          string // in a differential, the script that holds the other graph
}

// A flameGraph is the stacks in a short form, which flame.js expands for pprof.
type flameGraph struct {
	Unit   string    `json:"unit"`
	Scale  float64   `json:"scale"` // of a value, to Unit
	Names  []string  `json:"names"`
	Stacks [][]int64 `json:"stacks"` // a value, then frames: twice the index of a name, plus one if inlined
}

// FlameFiles returns the pages named by each variant's Flames, on every workload,
// and the script and style that all pages share, by their paths in the profiles
// folder. reportURL leads from that folder to the report, escaped, as in
// "../../results/latest/report.html".
func (c *Comparison) FlameFiles(reportURL string) (map[string][]byte, error) {
	viewer, err := pprofViewer()
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{
		"flame.js":  []byte(viewer.script + "\n" + flameScript),
		"flame.css": []byte(viewer.style + "\n" + flameStyle),
	}
	for _, workload := range c.Workloads() {
		for _, v := range workload.Variants {
			if err := workload.addFlames(files, v, "../"+reportURL); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

func (c *Comparison) addFlames(files map[string][]byte, v *Variant, reportURL string) error {
	pages := c.flamePages(v)
	for _, page := range pages {
		page.Title, page.Report, page.Siblings = c.title()+": "+v.Impl, reportURL, pages
		var html bytes.Buffer
		if err := flameTemplate.Execute(&html, page); err != nil {
			return err
		}
		files[page.File] = html.Bytes()
	}
	if v.Flames.Diff == "" {
		return nil
	}
	// Every rival's differential holds the baseline, often the largest graph.
	graph, err := json.Marshal(timeGraph(c.Baseline.cpu))
	files[c.baselineScript()] = fmt.Appendf(nil, "const baseline = %s;\n", graph)
	return err
}

func (c *Comparison) baselineScript() string {
	return strings.TrimSuffix(c.Baseline.CPU, cpuSuffix) + ".cpu.js"
}

func (c *Comparison) flamePages(v *Variant) []flamePage {
	var pages []flamePage
	if v.Flames.CPU != "" {
		pages = append(pages, flamePage{
			File: v.Flames.CPU, View: "CPU", Graph: timeGraph(v.cpu),
			Note: fmt.Sprintf("One operation takes %s, from %d samples.", formatTime(v.Total.NS), v.Samples),
		})
	}
	if v.Flames.Allocs != "" {
		pages = append(pages, flamePage{
			File: v.Flames.Allocs, View: "Allocations", Graph: newFlameGraph(allocsLayout[0], "B", 1, v.allocs),
			Note: fmt.Sprintf("One operation allocates %s, from %d samples.", formatBytes(v.Total.Bytes), v.AllocSamples),
		})
	}
	if base := c.Baseline; v.Flames.Diff != "" {
		pages = append(pages, flamePage{
			File: v.Flames.Diff, View: "Against " + base.Impl, Graph: timeGraph(v.cpu), Baseline: c.baselineScript(),
			Note: fmt.Sprintf("One operation takes %s against %s, from %d and %d samples. Blue is time saved, orange time added.",
				formatTime(v.Total.NS), formatTime(base.Total.NS), v.Samples, base.Samples),
		})
	}
	return pages
}

func timeGraph(stacks []stack) flameGraph { return newFlameGraph(cpuLayout[0], "s", 1e-9, stacks) }

// newFlameGraph draws a quantity of which one is perUnit of pprof's unit.
func newFlameGraph(q quantity, unit string, perUnit float64, stacks []stack) flameGraph {
	g := flameGraph{Unit: unit, Scale: perUnit / q.finePerUnit}
	for _, s := range withoutLines(stacks) {
		row := []int64{int64(math.Round(*q.of(&s.cost) * q.finePerUnit))}
		for _, f := range s.frames {
			row = append(row, g.frameCode(f))
		}
		g.Stacks = append(g.Stacks, row)
	}
	return g
}

func (g *flameGraph) frameCode(f frame) int64 {
	i := slices.Index(g.Names, f.function)
	if i < 0 {
		i, g.Names = len(g.Names), append(g.Names, f.function)
	}
	if f.inlined {
		return int64(2*i + 1)
	}
	return int64(2 * i)
}

// withoutLines merges the stacks that pass through the same functions.
func withoutLines(stacks []stack) []stack {
	stacks = slices.Clone(stacks)
	for i := range stacks {
		stacks[i].frames = slices.Clone(stacks[i].frames)
		for j := range stacks[i].frames {
			stacks[i].frames[j].line = 0
		}
	}
	return merged(stacks)
}
