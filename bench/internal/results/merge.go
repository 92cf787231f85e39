package results

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
)

// A part is a run to be merged.
type part struct {
	run            *record.Run
	record.Folders // empty if it was read from text
}

// merge joins the parts, and copies their profiles into a folder. Samples of
// different parts never share a table, since they were not taken together.
func merge(parts []part, profiles string) (*record.Run, error) {
	merged := &record.Run{Format: record.Format}
	for _, p := range parts {
		for _, c := range p.run.Comparisons {
			c.Origin += len(merged.Origins)
			if len(c.Profiles) > 0 && !exists(p.Profiles) {
				c.Profiles = nil
				warn(merged, fmt.Sprintf("The profiles of the run %s are missing.", p.run.Origins[0].Name),
					"Keep a run's folders under results/ and profiles/ together.")
			}
			if err := copyProfiles(&c, p.Profiles, profiles); err != nil {
				return nil, fmt.Errorf("copying the profiles of %s: %w", c.Name, err)
			}
			merged.Comparisons = append(merged.Comparisons, c)
		}
		merged.Origins = append(merged.Origins, p.run.Origins...)
		merged.Unmeasured = append(merged.Unmeasured, p.run.Unmeasured...)
		if merged.Gate != nil && p.run.Gate != nil && !slices.Equal(merged.Gate.Limits, p.run.Gate.Limits) {
			return nil, fmt.Errorf("the runs have different gates: %v, and %v", merged.Gate.Limits, p.run.Gate.Limits)
		}
		merged.Gate, merged.Bisect = cmp.Or(merged.Gate, p.run.Gate), cmp.Or(merged.Bisect, p.run.Bisect)
		for _, w := range p.run.Warnings {
			// What an earlier merge said of shards is worked out again.
			if w.Advice != missingShardsAdvice && !slices.Contains(merged.Warnings, w) {
				merged.Warnings = append(merged.Warnings, w)
			}
		}
	}
	nameApart(merged)
	checkShards(merged)
	return merged, nil
}

// copyProfiles copies the subfolder that holds a comparison's profiles.
func copyProfiles(c *record.Comparison, from, to string) error {
	if len(c.Profiles) == 0 {
		return nil
	}
	folder := path.Dir(c.Profiles[0].CPU)
	target := folder
	for n := 2; exists(filepath.Join(to, target)); n++ {
		target = fmt.Sprint(folder, "-", n)
	}
	for i, p := range c.Profiles {
		c.Profiles[i].CPU, c.Profiles[i].Allocs = path.Join(target, path.Base(p.CPU)), path.Join(target, path.Base(p.Allocs))
	}
	source := filepath.Join(from, folder)
	if _, err := os.Stat(source); err != nil {
		return err
	}
	return os.CopyFS(filepath.Join(to, target), os.DirFS(source))
}

// nameApart renames comparisons that share a name, by the first thing that
// tells them apart: package, run, or position.
func nameApart(run *record.Run) {
	was := make([]string, len(run.Comparisons))
	for i, c := range run.Comparisons {
		was[i] = c.Name
	}
	for clash := firstClash(run); clash != nil; clash = firstClash(run) {
		for _, rename := range []func(i int, c *record.Comparison) string{
			func(_ int, c *record.Comparison) string { return path.Base(c.Package) + "." + c.Name },
			func(_ int, c *record.Comparison) string { return c.Name + "@" + run.Origins[c.Origin].Name },
			func(i int, c *record.Comparison) string { return fmt.Sprint(c.Name, "@", i+1) },
		} {
			if tryNames(clash, rename) {
				break
			}
		}
	}
	for i, whole := range run.Comparisons {
		for k, kernel := range run.Comparisons {
			if whole.Kernel == was[k] && whole.Package == kernel.Package && (whole.Origin == kernel.Origin || run.Comparisons[i].Kernel == was[k]) {
				run.Comparisons[i].Kernel = kernel.Name
			}
		}
	}
}

func firstClash(run *record.Run) []*record.Comparison {
	byName := map[string][]*record.Comparison{}
	for i, c := range run.Comparisons {
		byName[c.Name] = append(byName[c.Name], &run.Comparisons[i])
	}
	for _, c := range run.Comparisons {
		if len(byName[c.Name]) > 1 {
			return byName[c.Name]
		}
	}
	return nil
}

// tryNames renames the comparisons if that gives each a name of its own.
func tryNames(clash []*record.Comparison, rename func(int, *record.Comparison) string) bool {
	var names []string
	for i, c := range clash {
		name := strings.Join(strings.Fields(rename(i, c)), "_")
		if slices.Contains(names, name) || strings.HasPrefix(name, ".") {
			return false
		}
		names = append(names, name)
	}
	for i, c := range clash {
		c.Name = names[i]
	}
	return true
}

const missingShardsAdvice = "Give `hotpath report` every shard."

// checkShards warns if the shards do not add up to one run.
func checkShards(run *record.Run) {
	seen := map[int][]int{} // indexes by count
	var first *record.Settings
	for _, origin := range run.Origins {
		s := origin.Settings
		index, count := s.ShardOf()
		if count == 1 {
			continue
		}
		if first == nil {
			first = &s
		}
		if s.Commit != first.Commit || s.BaseCommit != first.BaseCommit {
			warn(run, "The shards measured different commits.", "Run every shard from the same checkout.")
		}
		seen[count] = append(seen[count], index)
	}
	for _, origin := range run.Origins {
		_, count := origin.Settings.ShardOf()
		if missing := missingShards(seen[count], count); count > 1 && missing != "" {
			warn(run, fmt.Sprintf("Shards are missing, and their benchmarks with them: %s.", missing), missingShardsAdvice)
		}
	}
}

func missingShards(seen []int, count int) string {
	const mostListed = 20
	var missing []string
	for index := 1; index <= count; index++ {
		if len(missing) == mostListed {
			missing = append(missing, "…")
			break
		}
		if !slices.Contains(seen, index) {
			missing = append(missing, fmt.Sprint(index, "/", count))
		}
	}
	return strings.Join(missing, ", ")
}

func warn(run *record.Run, message, advice string) {
	if w := (record.Warning{Kind: record.Incomplete, Message: message, Advice: advice}); !slices.Contains(run.Warnings, w) {
		run.Warnings = append(run.Warnings, w)
	}
}
