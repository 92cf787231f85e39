package view

import (
	"errors"

	"example.com/hotpath/bench/internal/profile"
)

// LoadProfiles reads each section's profiles from the run's profiles folder. A
// run without any is no error, but a damaged profile is.
func (r *Report) LoadProfiles(dir string) error {
	for _, s := range r.AllSections() {
		loaded, err := profile.Load(dir, s.Comparison)
		if err != nil && !errors.Is(err, profile.ErrNoProfiles) {
			return err
		}
		s.Profile = loaded
	}
	return nil
}

// ProfilesMissing reports whether the run took profiles that are no longer beside it.
func (r *Report) ProfilesMissing() bool {
	for _, s := range r.AllSections() {
		if len(s.Profiles) > 0 && s.Profile == nil {
			return true
		}
	}
	return false
}

// Profiled returns the table on which the section's profiles were taken.
func (s *Section) Profiled() *Table {
	for _, t := range s.Tables {
		if t.Workload() == s.Profile.Workload {
			return t
		}
	}
	return s.Headline
}

// Explanation says where the time went, or nothing without profiles.
func (s *Section) Explanation() []string {
	if s.Profile == nil {
		return nil
	}
	return s.Profile.Explain(s.Profiled().Table)
}
