package explain

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/profile/stack"
	"example.com/hotpath/bench/internal/record/figure"
)

// AssemblyText returns v's hottest instructions for a terminal, and then the hot
// parts of one function between their lines of source: the one named, or the hottest.
func (c *Comparison) AssemblyText(v *Variant, function string) (string, error) {
	all := v.Routines()
	if len(all) == 0 {
		return "", fmt.Errorf("the run has no machine code of %s: that takes samples in Go functions, on Linux or macOS for amd64 or arm64", v.Impl)
	}
	names := make([]string, len(all))
	for i, r := range all {
		names[i] = stack.ShortName(r.Function)
	}
	ranked, listed, leastShare := all, all[:1], 0.03
	if function != "" {
		if ranked = v.routinesOf(function, all); len(ranked) == 0 {
			return "", fmt.Errorf("%s has no hot function %q; choose from: %s", v.Impl, function, strings.Join(names, ", "))
		}
		listed, leastShare = ranked, 0.005
	}
	var t terminalText
	t.line("%s, per operation", c.title())
	t.totals(v)
	t.hottestInstructions(v, ranked)
	for _, r := range listed {
		t.routine(v, r, leastShare)
	}
	t.line("")
	t.line("A sample often lands just after the instruction that stalled.")
	if function == "" {
		t.paragraph("", "--asm FUNCTION shows more of one of these: "+strings.Join(names, ", "))
	}
	return t.String(), nil
}

// routinesOf returns the routines of the functions that a name ends, or else those
// into which such a function was inlined.
func (v *Variant) routinesOf(name string, all []Routine) []Routine {
	bare := strings.NewReplacer("(", "", "*", "", ")", "", "[...]", "", "%2e", ".", "/", ".")
	isNamed := func(function string) bool {
		return strings.HasSuffix("."+bare.Replace(function), "."+bare.Replace(name))
	}
	if named := slices.DeleteFunc(slices.Clone(all), func(r Routine) bool { return !isNamed(r.Function) }); len(named) > 0 {
		return named
	}
	hosts := map[string]bool{}
	for _, s := range v.stacks.CPU {
		for _, call := range stack.Calls(s.Frames) {
			if slices.ContainsFunc(call, func(f stack.Frame) bool { return isNamed(f.Function) }) {
				hosts[call[0].Function] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(r Routine) bool { return !hosts[r.Function] })
}

const instructionRow = "%6s %8s  %8s  %s"

func (t *terminalText) instruction(v *Variant, in Instruction, text string) {
	share := func(ns float64) string { return orDot(figure.Percent, stack.Share(ns, v.Total.NS)) }
	t.line(instructionRow, share(in.Self), share(in.InCalls), fmt.Sprintf("%x", in.Address), text)
}

// time counts, as for a line, what a call spends in the runtime and in libraries.
func (in Instruction) time() float64 { return in.Self + in.InCalls - in.inOwn }

func (in Instruction) place() string { return fmt.Sprintf("%s:%d", path.Base(in.File), in.Line) }

func (t *terminalText) hottestInstructions(v *Variant, routines []Routine) {
	var all []Instruction
	for _, r := range routines {
		all = append(all, r.Instructions...)
	}
	all = slices.DeleteFunc(all, func(in Instruction) bool { return in.time() < leastShown*v.Total.NS })
	slices.SortStableFunc(all, func(a, b Instruction) int { return cmp.Compare(b.time(), a.time()) })
	t.line("")
	t.line(instructionRow, "share", "in calls", "address", "hottest instructions")
	for _, in := range all[:min(textRows, len(all))] {
		in.InCalls -= in.inOwn
		t.instruction(v, in, fmt.Sprintf("%-40s  %s", in.Text, in.place()))
	}
}

// routine lists the instructions around those that take a share of the function's time.
func (t *terminalText) routine(v *Variant, r Routine, leastShare float64) {
	const shownWhole = 40
	t.line("")
	t.line("%s: %s in its own instructions", stack.ShortName(r.Function), v.Share(r.Self))
	t.line(instructionRow, "share", "in calls", "address", "")
	parts := [][]Instruction{r.Instructions}
	if len(r.Instructions) > shownWhole {
		var total float64
		for _, in := range r.Instructions {
			total += in.time()
		}
		parts = r.HotParts(leastShare * total)
	}
	for n, part := range parts {
		if n > 0 {
			t.line(instructionRow, "", "", "⋮", "")
		}
		for i, in := range part {
			if StartsLine(part, i) {
				t.line("%17s%s  %s", "", in.place(), in.Source)
			}
			t.instruction(v, in, in.Text)
		}
	}
}
