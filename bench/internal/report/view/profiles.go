package view

import (
	"errors"
	"strings"

	"example.com/hotpath/bench/internal/explain"
	"example.com/hotpath/bench/internal/record"
)

// LoadProfiles reads each section's profiles from the run's profiles folder. A
// run without any is no error, but a damaged profile is. Whole programs are
// left to `hotpath profile`: their pages would much repeat their kernel's own.
func (r *Report) LoadProfiles(dir string) error {
	for _, s := range r.Sections {
		loaded, err := explain.Load(dir, s.Comparison)
		if err != nil && !errors.Is(err, explain.ErrNoProfiles) {
			return err
		}
		if s.Profile = loaded; loaded != nil && s.kind == record.KindHistory {
			for _, p := range loaded.Workloads() {
				History{s.TableOf(p)}.chain(p)
			}
		}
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

// TableOf returns the table on which profiles were taken. If the run lacks it, as
// after a failure, that is the headline table.
func (s *Section) TableOf(p *explain.Comparison) *Table {
	for _, t := range s.Tables {
		if t.Record == p.Table {
			return t
		}
	}
	return s.Headline
}

// Explanation says where the time went, in a paragraph for each profiled workload.
func (s *Section) Explanation() []Cell {
	if s.Profile == nil {
		return nil
	}
	var paragraphs []Cell
	for _, p := range s.Profile.Workloads() {
		t := s.TableOf(p)
		sentences := p.Explain(t.Table)
		if s.kind == record.KindHistory {
			sentences = History{t}.explain(p)
		}
		paragraph := strings.Join(sentences, " ")
		if len(s.Profile.Others) > 0 {
			paragraph = joinSet(": ", t.Label(), paragraph)
		}
		paragraphs = append(paragraphs, Cell{Text: paragraph, Profiled: t.Last()})
	}
	return paragraphs
}
