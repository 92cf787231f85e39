package stats

// steps compares each commit of a history with the one measured before it.
func (c *Comparison) steps() []Step {
	var steps []Step
	for i := range c.Tables {
		t := &c.Tables[i]
		for j := 1; j < len(t.Rows); j++ {
			before, after := t.Rows[j-1].Impl, t.Rows[j].Impl
			if speedup, verdict, _ := t.between(before, after); verdict == Faster || verdict == Slower {
				steps = append(steps, Step{Table: i, Before: before, After: after, Speedup: speedup, Verdict: verdict})
			}
		}
	}
	return steps
}
