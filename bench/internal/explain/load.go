// Package explain says why one variant is faster than another. It reads saved
// profiles, with no need of the sources or of Go, for the report and for
// `hotpath profile`.
package explain

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
	"example.com/hotpath/bench/internal/record"
)

// ErrNoProfiles is what Load's error wraps if the comparison was not profiled,
// or the run's whole profiles folder is absent.
var ErrNoProfiles = errors.New("no profiles")

// MinSamples is the fewest CPU samples from which anything is concluded.
const MinSamples = 50

// A Comparison is the profiles of one comparison's variants, on one workload.
type Comparison struct {
	Name     string
	Workload string
	Variants []*Variant // in the order of record.Comparison.Profiles
	Baseline *Variant   // one of Variants; nil if the baseline was not profiled
	// Others holds the profiles on any further workloads. Only a benchmark
	// without rivals has them.
	Others []*Comparison
}

// A Variant is what the profiles say of one operation of one variant.
type Variant struct {
	record.Profile
	Flames Flames

	Samples      int // of the CPU
	AllocSamples int
	Total        stack.Cost
	Breakdown    stack.Breakdown
	Heap         *store.Heap // nil if it is not known
	// TinyAllocs is the allocations of an operation that the profile lacks: the
	// runtime packs tiny objects into blocks, and records only those.
	TinyAllocs float64
	Functions  []Function // all of them, the most flat time first
	Listings   []Listing  // the function with the most cost of its own first

	cpu, allocs, waits []stack.Stack
	source             store.Source
	// untimedAllocs says that the profile's bytes were far from those measured.
	untimedAllocs bool
}

// Load reads and analyses a comparison's profiles in dir, the run's profiles
// folder. Its errors name the file and the cause.
func Load(dir string, c *record.Comparison) (*Comparison, error) {
	if len(c.Profiles) == 0 {
		return nil, fmt.Errorf("%s has %w in this run", c.Name, ErrNoProfiles)
	}
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w: the folder %s is missing", ErrNoProfiles, dir)
	}
	sources, err := store.ReadSources(filepath.Dir(filepath.Join(dir, c.Profiles[0].CPU)))
	if err != nil {
		return nil, err
	}
	var byWorkload []*Comparison
	for _, files := range c.Profiles {
		v, err := loadVariant(dir, files, sources[path.Base(files.CPU)])
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(byWorkload, func(c *Comparison) bool { return c.Workload == files.Workload })
		if i < 0 {
			i, byWorkload = len(byWorkload), append(byWorkload, &Comparison{Name: c.Name, Workload: files.Workload})
		}
		byWorkload[i].Variants = append(byWorkload[i].Variants, v)
	}
	for _, loaded := range byWorkload {
		loaded.joinTable(c.Tables)
	}
	byWorkload[0].Others = byWorkload[1:]
	return byWorkload[0], nil
}

// joinTable completes c from the table that was measured on its workload.
func (c *Comparison) joinTable(tables []record.Table) {
	if i := slices.IndexFunc(tables, func(t record.Table) bool { return t.Workload == c.Workload }); i >= 0 {
		c.Baseline = c.Variant(tables[i].Series[0].Impl)
		for _, series := range tables[i].Series {
			if v := c.Variant(series.Impl); v != nil {
				v.matchAllocations(&series)
			}
		}
	}
	for _, v := range c.Variants {
		v.analyze()
		v.Flames = flamesOf(v, c.Baseline)
	}
}

// matchAllocations makes the profile share out the bytes that were measured, as
// it does the time: it is of fewer inputs, so its own total would differ.
func (v *Variant) matchAllocations(series *record.Series) {
	const tolerance = 1.5
	bytes, known := series.Mean(record.Bytes)
	profiled := stack.Sum(v.allocs).Cost.Bytes
	if !known || profiled == 0 {
		return
	}
	v.untimedAllocs = profiled > tolerance*bytes
	stack.Scale(v.allocs, bytes/profiled)
	v.allocs = slices.DeleteFunc(v.allocs, func(s stack.Stack) bool { return s.Cost.Bytes == 0 })
	allocs, known := series.Mean(record.Allocs)
	if !known {
		return
	}
	// Blocks of tiny objects are of this size, so only such stacks can hide any.
	const tinyBlock, rounding = 16, 1.05
	counted := stack.Sum(v.allocs).Cost.Allocs
	if allocs > rounding*counted && slices.ContainsFunc(v.allocs, func(s stack.Stack) bool { return s.Cost.Bytes < 2*tinyBlock*s.Cost.Allocs }) {
		v.TinyAllocs = allocs - counted
		return
	}
	for i := range v.allocs {
		v.allocs[i].Cost.Allocs *= allocs / counted
	}
}

func (v *Variant) analyze() {
	blamed, others := stack.Blame(v.cpu, v.allocs), slices.Concat(v.allocs, v.waits)
	all := slices.Concat(v.cpu, others)
	v.Samples, v.AllocSamples = int(math.Round(stack.Sum(v.cpu).Samples)), int(math.Round(stack.Sum(v.allocs).Samples))
	v.Total, v.Breakdown = stack.Sum(all).Cost, stack.BreakdownOf(blamed)
	v.Functions, v.Listings = topFunctions(all), listings(slices.Concat(blamed, others), v.source)
}

// Workloads returns c followed by its Others.
func (c *Comparison) Workloads() []*Comparison { return append([]*Comparison{c}, c.Others...) }

// Variant returns the variant with the given name, or nil if it was not profiled.
func (c *Comparison) Variant(impl string) *Variant {
	for _, v := range c.Variants {
		if v.Impl == impl {
			return v
		}
	}
	return nil
}

func loadVariant(dir string, files record.Profile, source store.Source) (v *Variant, err error) {
	v = &Variant{Profile: files, Heap: source.Heap, source: source}
	if v.cpu, err = store.CPU.Read(filepath.Join(dir, files.CPU)); err != nil {
		return nil, err
	}
	if v.allocs, err = store.Allocs.Read(filepath.Join(dir, files.Allocs)); err != nil {
		return nil, err
	}
	if source.Waits {
		v.waits, err = store.Waits.Read(filepath.Join(dir, v.Waits()))
	}
	return v, err
}

// Waits names the variant's profile of blocking and locks, as CPU does that of
// its time. It is empty if the variant never waited.
func (v *Variant) Waits() string {
	if !v.source.Waits {
		return ""
	}
	return store.WaitsFile(v.Profile)
}

// Flames names the pages that FlameFiles returns for a variant, relative to the
// run's profiles folder, with forward slashes. A name is empty where there is
// nothing to draw: no samples, no allocations, or no baseline to differ from.
type Flames struct {
	CPU, Allocs, Diff string
}

func flamesOf(v, baseline *Variant) Flames {
	var pages Flames
	stem := strings.TrimSuffix(v.CPU, store.CPUSuffix)
	if v.Total.NS > 0 {
		pages.CPU = stem + ".cpu.html"
	}
	if v.Total.Bytes > 0 {
		pages.Allocs = stem + ".allocs.html"
	}
	if v.Total.NS > 0 && baseline != nil && baseline != v && baseline.Total.NS > 0 {
		pages.Diff = stem + ".diff.html"
	}
	return pages
}
