package bench

import (
	"slices"

	"example.com/hotpath/bench/internal/harness/wire"
)

// admit returns the variants that take all the inputs, the baseline first, and
// the reasons of those that do not.
func (c *Comparison[In, Out]) admit(inputs []In) (admitted []Variant[In, Out], declined []wire.Declined) {
	for _, v := range c.Variants {
		if reason := v.declines(inputs); reason != "" {
			declined = append(declined, wire.Declined{Impl: v.Name, Reason: reason})
		} else {
			admitted = append(admitted, v)
		}
	}
	first := slices.IndexFunc(admitted, func(v Variant[In, Out]) bool { return !v.Reference })
	if first < 0 {
		return nil, declined
	}
	baseline := admitted[first]
	return slices.Insert(slices.Delete(admitted, first, first+1), 0, baseline), declined
}

// delegate returns the variant whose code v runs on all the inputs, if there is one.
func (v *Variant[In, Out]) delegate(inputs []In) string {
	if v.Delegate == nil {
		return ""
	}
	name := v.Delegate(inputs[0])
	if slices.ContainsFunc(inputs, func(in In) bool { return v.Delegate(in) != name }) {
		return ""
	}
	return name
}

func (v *Variant[In, Out]) declines(inputs []In) string {
	if v.Decline == nil {
		return ""
	}
	for _, in := range inputs {
		if err := v.Decline(in); err != nil {
			return err.Error()
		}
	}
	return ""
}
