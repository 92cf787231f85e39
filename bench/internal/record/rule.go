package record

// A Rule is the plan by which a table's builds were stopped. Each look at the
// results is a chance to be fooled, so each has only a share of the risk.
type Rule struct {
	Looks []Look `json:"looks"`
	// Settled says that the last look ended the table. Otherwise the clock did.
	Settled bool `json:"settled"`
}

// A Look is a planned point at which a table may stop.
type Look struct {
	Builds int     `json:"builds"`
	Risk   float64 `json:"risk"` // its share; those of all looks add up to 1
}

// Risk returns the share of the risk that an interval from so many builds may
// take. An end by the clock owes nothing to the results, so it gets all that the
// earlier looks have left. A nil rule had no looks.
func (r *Rule) Risk(builds int) float64 {
	left := 1.0
	if r == nil {
		return left
	}
	for _, look := range r.Looks {
		switch {
		case look.Builds < builds:
			left -= look.Risk
		case look.Builds == builds && r.Settled:
			return look.Risk
		}
	}
	return max(0, left)
}
