package view

import (
	"errors"
	"strings"

	"example.com/hotpath/bench/internal/explain"
)

// LoadProfiles reads each section's profiles from the run's profiles folder. A
// run without any is no error, but a damaged profile is. A kernel's wholes are
// left to `hotpath profile`: their pages would much repeat the kernel's own.
func (r *Report) LoadProfiles(dir string) error {
	for _, s := range r.Sections {
		loaded, err := explain.Load(dir, s.Comparison)
		if err != nil && !errors.Is(err, explain.ErrNoProfiles) {
			return err
		}
		s.Profile = loaded
	}
	return nil
}

// ProfilesMissing reports whether the run took profiles that are no longer beside it.
func (r *Report) ProfilesMissing() bool {
	for _, s := range r.Sections {
		if len(s.Profiles) > 0 && s.Profile == nil {
			return true
		}
	}
	return false
}

// Table returns the table of a workload, or the headline table if there is none.
func (s *Section) Table(workload string) *Table {
	for _, t := range s.Tables {
		if t.Workload() == workload {
			return t
		}
	}
	return s.Headline
}

// Explanation says where the time went, in a paragraph for each profiled workload.
func (s *Section) Explanation() []string {
	if s.Profile == nil {
		return nil
	}
	var paragraphs []string
	for _, p := range s.Profile.Workloads() {
		paragraph := strings.Join(p.Explain(s.Table(p.Workload).Table), " ")
		if len(s.Profile.Others) > 0 {
			paragraph = joinSet(": ", p.Workload, paragraph)
		}
		paragraphs = append(paragraphs, paragraph)
	}
	return paragraphs
}
