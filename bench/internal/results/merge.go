package results

import (
	"errors"
	"fmt"
	"maps"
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
	nameApart(parts)
	warned := map[record.Warning]bool{}
	for _, p := range parts {
		for _, c := range p.run.Comparisons {
			c.Origin += len(merged.Origins)
			if len(c.Profiles) > 0 && !exists(p.Profiles) {
				c.Profiles = nil
				warn(merged, record.Incomplete, fmt.Sprintf("The profiles of the run %s are missing.", p.run.Origins[0].Name),
					"Keep a run's folders under results/ and profiles/ together.")
			}
			if err := copyProfiles(&c, p.Profiles, profiles); err != nil {
				return nil, fmt.Errorf("copying the profiles of %s: %w", c.Name, err)
			}
			merged.Comparisons = append(merged.Comparisons, c)
		}
		merged.Origins = append(merged.Origins, p.run.Origins...)
		merged.Unmeasured = append(merged.Unmeasured, p.run.Unmeasured...)
		mergeReach(merged, p.run)
		if err := mergeQuestions(merged, p.run); err != nil {
			return nil, err
		}
		for _, w := range p.run.Warnings {
			// What an earlier merge said of shards is worked out again.
			if w.Advice != missingShardsAdvice && !warned[w] {
				merged.Warnings, warned[w] = append(merged.Warnings, w), true
			}
		}
	}
	checkShards(merged)
	checkAlike(merged, parts)
	if err := merged.CheckLimits(); err != nil {
		return nil, fmt.Errorf("the merged run: %w", err)
	}
	return merged, nil
}

// mergeQuestions adds what a run was asked, of which a report can answer only one.
func mergeQuestions(merged, run *record.Run) error {
	if run.Bisect != nil {
		if merged.Bisect != nil {
			return errors.New("two of the runs are from hotpath bisect, and a report tells of only one search")
		}
		merged.Bisect = run.Bisect
	}
	if run.Gate == nil {
		return nil
	}
	gate := *run.Gate
	if earlier := merged.Gate; earlier != nil {
		isNew := func(l record.Limit) bool { return !slices.Contains(earlier.Limits, l) }
		if len(gate.Limits) != len(earlier.Limits) || slices.ContainsFunc(gate.Limits, isNew) {
			return fmt.Errorf("the runs have different gates: %v, and %v", earlier.Limits, gate.Limits)
		}
		gate.Strict = gate.Strict || earlier.Strict
	}
	merged.Gate = &gate
	return nil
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
	if _, err := os.Stat(filepath.Join(from, folder)); err != nil {
		return err
	}
	names, err := plainFilesIn(from, folder)
	for _, name := range names {
		err = errors.Join(err, copyFile(filepath.Join(from, name), to, target+strings.TrimPrefix(name, folder)))
	}
	return err
}

// mergeReach adds what a run found of the reach of its change.
func mergeReach(merged, run *record.Run) {
	merged.Unaffected = append(merged.Unaffected, run.Unaffected...)
	for _, u := range run.Uncovered {
		if !slices.Contains(merged.Uncovered, u) {
			merged.Uncovered = append(merged.Uncovered, u)
		}
	}
	if merged.Changed == nil {
		merged.Changed, merged.Modules = record.Changed{}, map[string]string{}
	}
	maps.Copy(merged.Changed, run.Changed)
	maps.Copy(merged.Modules, run.Modules)
}

func warn(run *record.Run, kind record.WarningKind, message, advice string) {
	if w := (record.Warning{Kind: kind, Message: message, Advice: advice}); !slices.Contains(run.Warnings, w) {
		run.Warnings = append(run.Warnings, w)
	}
}
