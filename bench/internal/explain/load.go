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

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/profile/store"
	"example.com/hotpath/bench/internal/record"
)

// ErrNoProfiles is what Load's error wraps if the comparison was not profiled,
// or the run's whole profiles folder is absent.
var ErrNoProfiles = errors.New("no profiles")

// MinSamples is the fewest CPU samples from which anything is concluded.
const MinSamples = 50

// A Comparison is the profiles of one comparison's variants, on one table.
type Comparison struct {
	Name     string
	Workload string
	Procs    int           // as in its table
	Table    *record.Table // on which the profiles were taken; nil if the run lacks it
	Variants []*Variant    // in the order of record.Comparison.Profiles
	Baseline *Variant      // one of Variants; nil if the baseline was not profiled
	// Others holds the profiles on any further tables.
	Others []*Comparison

	record *record.Comparison
}

// A Variant is what the profiles say of one operation of one variant.
type Variant struct {
	record.Profile
	Flames Flames

	Samples      int // of the CPU
	AllocSamples int
	Total        stack.Cost
	Breakdown    stack.Breakdown
	PeakHeap     float64 // in bytes, as measured; zero if it is not known
	// TinyAllocs is the allocations of an operation that the profile lacks: the
	// runtime packs tiny objects into blocks, and records only those.
	TinyAllocs float64
	Functions  []Function // all of them, the most flat time first
	Listings   []Listing  // the function with the most cost of its own first

	comparison *Comparison
	before     *Variant // the other half of Flames.Diff
	stacks     stack.Set
	source     store.Source
	ownCosts   map[string]stack.Cost // Listing.Self of each function, listed or not
	inPlace    map[place]float64     // the time in each line's own instructions, without any call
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
		i := slices.IndexFunc(byWorkload, func(c *Comparison) bool { return c.Workload == files.Workload && c.Procs == files.Procs })
		if i < 0 {
			i, byWorkload = len(byWorkload), append(byWorkload, &Comparison{Name: c.Name, Workload: files.Workload, Procs: files.Procs})
		}
		byWorkload[i].Variants = append(byWorkload[i].Variants, v)
	}
	for _, loaded := range byWorkload {
		loaded.joinTable(c)
	}
	byWorkload[0].Others = byWorkload[1:]
	return byWorkload[0], nil
}

// tableOf returns the table on which a profile was taken, or nil. Earlier releases
// saved no GOMAXPROCS, so a workload's first table stands in.
func tableOf(c *record.Comparison, p record.Profile) (found *record.Table) {
	for i, t := range c.Tables {
		if t.Workload == p.Workload && (t.Procs == p.Procs || p.Procs == 0 && found == nil) {
			found = &c.Tables[i]
		}
	}
	return found
}

// joinTable completes c from the table on which it was taken.
func (c *Comparison) joinTable(saved *record.Comparison) {
	c.record, c.Table = saved, tableOf(saved, c.Variants[0].Profile)
	if c.Table != nil {
		c.Procs, c.Baseline = c.Table.Procs, c.Variant(c.Table.Series[0].Impl)
		for _, series := range c.Table.Series {
			if v := c.Variant(series.Impl); v != nil {
				v.matchAllocations(&series)
				if peak, known := series.Mean(record.PeakHeap); known {
					v.PeakHeap = peak
				}
			}
		}
	}
	for _, v := range c.Variants {
		v.comparison = c
		v.analyze()
	}
	for _, v := range c.Variants {
		v.SetAgainst(c.Baseline)
	}
}

// matchAllocations makes the profile share out the bytes that were measured, as
// it does the time: it is of fewer inputs, so its own total would differ.
func (v *Variant) matchAllocations(series *record.Series) {
	const tolerance = 1.5
	bytes, known := series.Mean(record.Bytes)
	profiled := stack.Sum(v.stacks.Allocs).Cost.Bytes
	if !known || profiled == 0 {
		return
	}
	v.untimedAllocs = profiled > tolerance*bytes
	stack.Scale(v.stacks.Allocs, bytes/profiled)
	v.stacks.Allocs = slices.DeleteFunc(v.stacks.Allocs, func(s stack.Stack) bool { return s.Cost.Bytes == 0 })
	allocs, known := series.Mean(record.Allocs)
	if !known {
		return
	}
	// Blocks of tiny objects are of this size, so only such stacks can hide any.
	const tinyBlock, rounding = 16, 1.05
	counted := stack.Sum(v.stacks.Allocs).Cost.Allocs
	if allocs > rounding*counted && slices.ContainsFunc(v.stacks.Allocs, func(s stack.Stack) bool { return s.Cost.Bytes < 2*tinyBlock*s.Cost.Allocs }) {
		v.TinyAllocs = allocs - counted
		return
	}
	for i := range v.stacks.Allocs {
		v.stacks.Allocs[i].Cost.Allocs *= allocs / counted
	}
}

func (v *Variant) analyze() {
	blamed, all := v.stacks.Blamed(), v.stacks.All()
	v.Samples, v.AllocSamples = int(math.Round(stack.Sum(v.stacks.CPU).Samples)), int(math.Round(stack.Sum(v.stacks.Allocs).Samples))
	v.Total, v.Breakdown = stack.Sum(all).Cost, stack.BreakdownOf(blamed)
	functions := stack.CostsByLine(blamed, v.source.Own)
	v.Functions, v.Listings = topFunctions(all), listings(functions, v.source)
	v.ownCosts, v.inPlace = map[string]stack.Cost{}, timeInPlace(v.stacks.CPU, v.source.Own)
	for _, f := range functions {
		v.ownCosts[f.Name] = v.ownCosts[f.Name].Plus(f.Self)
	}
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
	v = &Variant{Profile: files, source: source}
	if source.Heap != nil {
		v.PeakHeap = source.Heap.Before + source.Heap.Growth
	}
	if v.stacks.CPU, err = store.CPU.Read(filepath.Join(dir, files.CPU)); err != nil {
		return nil, err
	}
	if v.stacks.Allocs, err = store.Allocs.Read(filepath.Join(dir, files.Allocs)); err != nil {
		return nil, err
	}
	if source.Retains {
		if v.stacks.Retained, err = store.Retained.Read(filepath.Join(dir, store.FileOf(files, store.RetainedSuffix))); err != nil {
			return nil, err
		}
	}
	if source.Waits {
		v.stacks.Waits, err = store.Waits.Read(filepath.Join(dir, v.Waits()))
	}
	return v, err
}

// Waits names the variant's profile of blocking and locks, as CPU does that of
// its time. It is empty if the variant never waited.
func (v *Variant) Waits() string {
	if !v.source.Waits {
		return ""
	}
	return store.FileOf(v.Profile, store.WaitsSuffix)
}

// Flames names the pages that FlameFiles returns for a variant, relative to the
// run's profiles folder, with forward slashes. A name is empty where there is
// nothing to draw: no samples, no allocations, or nothing to differ from.
type Flames struct {
	CPU, Allocs, Diff string
}

// SetAgainst chooses what v's differential flame graph sets it against, which at
// first is the baseline. With nil it has none.
func (v *Variant) SetAgainst(before *Variant) {
	var pages Flames
	if v.Total.NS > 0 {
		pages.CPU = store.FileOf(v.Profile, ".cpu.html")
	}
	if v.Total.Bytes > 0 {
		pages.Allocs = store.FileOf(v.Profile, ".allocs.html")
	}
	if v.Total.NS > 0 && before != nil && before != v && before.Total.NS > 0 {
		pages.Diff = store.FileOf(v.Profile, ".diff.html")
	}
	v.before, v.Flames = before, pages
}
