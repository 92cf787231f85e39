package export

import (
	"cmp"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"

	"example.com/hotpath/bench/internal/record"
)

// BenchText writes bench.txt: a line for each variant and build, controls left out.
func BenchText(w io.Writer, run *record.Run) error {
	out := benchfmt.NewWriter(w)
	if err := declareUnits(out, run); err != nil {
		return err
	}
	for i := range run.Comparisons {
		c := &run.Comparisons[i]
		for _, result := range results(c, run.Origins[c.Origin]) {
			if err := out.Write(result); err != nil {
				return err
			}
		}
	}
	return nil
}

// declareUnits writes a Unit line for each unit whose direction a benchmark declared.
func declareUnits(out *benchfmt.Writer, run *record.Run) error {
	better := map[record.Unit]record.Direction{}
	for _, c := range run.Comparisons {
		for _, t := range c.Tables {
			maps.Copy(better, t.Better)
		}
	}
	for _, unit := range slices.Sorted(maps.Keys(better)) {
		line := &benchfmt.UnitMetadata{UnitMetadataKey: benchfmt.UnitMetadataKey{Key: "better"}, OrigUnit: unspaced(string(unit)), Value: string(better[unit])}
		if err := out.Write(line); err != nil {
			return err
		}
	}
	return nil
}

func results(c *record.Comparison, origin record.Origin) []*benchfmt.Result {
	var all []*benchfmt.Result
	config, atOne := configOf(c, origin), suffixAtOne(c)
	for _, t := range c.Tables {
		suffix := atOne
		if procs := cmp.Or(t.GOMAXPROCS(), origin.Machine.GOMAXPROCS); procs > 1 {
			suffix = "-" + strconv.Itoa(procs)
		}
		for _, s := range t.Series {
			name := benchfmt.Name(fullName(c.Name, t.Workload, s.Impl) + suffix)
			units := s.Units()[1:] // after time
			for _, build := range s.Builds {
				all = append(all, &benchfmt.Result{
					Config: config, Name: name, Iters: int(build.TotalOps()), Values: values(build, &t, &s, units),
				})
			}
		}
	}
	return all
}

// configOf leaves out the commit and the Go version: benchstat would refuse to
// set two runs side by side that differ in them.
func configOf(c *record.Comparison, origin record.Origin) []benchfmt.Config {
	var config []benchfmt.Config
	set := func(key, value string) {
		if value = strings.Join(strings.Fields(value), " "); value != "" {
			config = append(config, benchfmt.Config{Key: key, Value: []byte(value), File: true})
		}
	}
	set("goos", origin.Machine.OS)
	set("goarch", origin.Machine.Arch)
	set("pkg", c.Package)
	set("cpu", origin.Machine.CPU)
	if len(c.Variants) > 1 && origin.Settings.BaseCommit == "" && origin.Settings.Kind == "" {
		// This gives the comparison a table, and so a baseline, of its own. Sides are the same for all.
		set("comparison", c.Name)
	}
	return config
}

// fullName has one impl= element, for benchstat's columns. Where the series are
// sides or files, the benchmark's own is part of the workload, and becomes variant=.
func fullName(comparison, workload, impl string) string {
	name := strings.ReplaceAll(record.TableName(comparison, workload, 0), "/impl=", "/variant=")
	if impl != "" {
		name += "/impl=" + strings.ReplaceAll(impl, "/", "_") // a setting may hold a path
	}
	return unspaced(name)
}

func unspaced(s string) string { return strings.Join(strings.Fields(s), "_") }

var looksLikeProcs = regexp.MustCompile(`-\d+$`)

// suffixAtOne follows go test, which adds none at GOMAXPROCS=1, except where a
// reader would then take the end of a name such as size-1024 for the suffix.
func suffixAtOne(c *record.Comparison) string {
	for _, t := range c.Tables {
		for _, s := range t.Series {
			if looksLikeProcs.MatchString(fullName(c.Name, t.Workload, s.Impl)) {
				return "-1"
			}
		}
	}
	return ""
}

func values(build record.Sample, t *record.Table, s *record.Series, units []record.Unit) []benchfmt.Value {
	ns := build.NsPerOp()
	all := []benchfmt.Value{{Value: rounded(ns), Unit: string(record.Time)}}
	if t.Bytes > 0 && ns > 0 {
		all = append(all, benchfmt.Value{Value: rounded(t.Bytes / ns * 1e3), Unit: string(record.Throughput)})
	}
	var memory []benchfmt.Value // go test prints it last
	for _, unit := range units {
		value, ok := build.Value(unit)
		if !ok { // format 1 has one figure for all builds
			value, _ = s.Mean(unit)
		}
		if v := (benchfmt.Value{Value: rounded(value), Unit: unspaced(string(unit))}); unit == record.Bytes || unit == record.Allocs {
			memory = append(memory, v)
		} else {
			all = append(all, v)
		}
	}
	return append(all, memory...)
}

// rounded keeps six digits, which is more than any timing has.
func rounded(x float64) float64 {
	short, err := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 6, 64), 64)
	if err != nil {
		return x
	}
	return short
}
