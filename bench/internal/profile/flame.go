package profile

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
)

var (
	//go:embed assets/flame.html
	flameHTML string
	//go:embed assets/flame.js
	flameScript string
	//go:embed assets/flame.css
	flameStyle string

	flameTemplate = template.Must(template.New("flame").Parse(flameHTML))
)

// A flamePage is what the template needs for one page.
type flamePage struct {
	Title, Note string
	Report      string
	Views       []flameView
	Graph       flameGraph
}

type flameView struct {
	Name, Page string
	Current    bool
}

// A flameGraph is the stacks in a short form, which flame.js expands for pprof.
type flameGraph struct {
	Unit   string    `json:"unit"`
	Scale  float64   `json:"scale"` // of a value, to Unit
	Total  int64     `json:"total"`
	Names  []string  `json:"names"`
	Stacks [][]int64 `json:"stacks"` // a value, then frames: twice the index of a name, plus one if inlined
}

// WriteFlames writes the pages named by each variant's Flames, on every workload,
// and the script and style that all pages share at the top of the profiles
// folder. reportURL leads from that folder to the report, escaped, as in
// "../../results/latest/report.html".
func (c *Comparison) WriteFlames(reportURL string) error {
	viewer, err := pprofViewer()
	if err != nil {
		return err
	}
	err = errors.Join(
		os.WriteFile(filepath.Join(c.dir, "flame.js"), []byte(viewer.script+"\n"+flameScript), 0o644),
		os.WriteFile(filepath.Join(c.dir, "flame.css"), []byte(viewer.style+"\n"+flameStyle), 0o644))
	if err != nil {
		return err
	}
	for _, workload := range c.Workloads() {
		for _, v := range workload.Variants {
			if err := workload.writeFlames(v, "../"+reportURL); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *Comparison) writeFlames(v *Variant, reportURL string) error {
	var views []flameView
	var pages []flamePage
	add := func(file, name, note string, graph flameGraph) {
		views = append(views, flameView{Name: name, Page: file})
		pages = append(pages, flamePage{Title: c.title() + ": " + v.Impl, Note: note, Report: reportURL, Graph: graph})
	}
	if v.Flames.CPU != "" {
		add(v.Flames.CPU, "CPU", fmt.Sprintf("One operation takes %s, from %d samples.", formatTime(v.Total.NS), v.Samples), timeGraph(v.cpu, nil))
	}
	if v.Flames.Allocs != "" {
		add(v.Flames.Allocs, "Allocations", fmt.Sprintf("One operation allocates %s, from %d samples.", formatBytes(v.Total.Bytes), v.AllocSamples),
			newFlameGraph(allocsLayout[0], "B", 1, v.allocs, nil))
	}
	if base := c.Baseline; v.Flames.Diff != "" {
		add(v.Flames.Diff, "Against "+base.Impl, fmt.Sprintf("One operation takes %s against %s, from %d and %d samples. Blue is time saved, orange time added.",
			formatTime(v.Total.NS), formatTime(base.Total.NS), v.Samples, base.Samples), timeGraph(v.cpu, base.cpu))
	}
	for i, page := range pages {
		for j, view := range views {
			page.Views = append(page.Views, flameView{view.Name, path.Base(view.Page), i == j})
		}
		var html bytes.Buffer
		if err := flameTemplate.Execute(&html, page); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(c.dir, views[i].Page), html.Bytes(), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func timeGraph(stacks, base []stack) flameGraph {
	return newFlameGraph(cpuLayout[0], "s", 1e-9, stacks, base)
}

// newFlameGraph draws a quantity of which one is perUnit of pprof's unit. Stacks
// of a base are negative and set the total, as with `pprof -diff_base`.
func newFlameGraph(q quantity, unit string, perUnit float64, stacks, base []stack) flameGraph {
	g := flameGraph{Unit: unit, Scale: perUnit / q.finePerUnit}
	add := func(stacks []stack, sign int64) (total int64) {
		for _, s := range withoutLines(stacks) {
			value := int64(math.Round(*q.of(&s.cost) * q.finePerUnit))
			row := []int64{sign * value}
			for _, f := range s.frames {
				row = append(row, g.frameCode(f))
			}
			g.Stacks, total = append(g.Stacks, row), total+value
		}
		return total
	}
	if g.Total = add(stacks, 1); base != nil {
		g.Total = add(base, -1)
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
