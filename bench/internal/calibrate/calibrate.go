// Package calibrate tries the measuring engine, and the stock method beside it,
// on pairs of variants whose answers are known.
package calibrate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"

	"example.com/hotpath/bench/internal/calibrate/known"
	"example.com/hotpath/bench/internal/cli/progress"
)

// A Plan says what to try.
type Plan struct {
	Trials int            // zero for a quick look, without the everyday checks
	Stock  int            // in how many of the trials the stock method is tried too
	Run    *regexp.Regexp // selects by Score.Name
	Log    io.Writer      // gets a line for each finding
}

// The conditions of the machine.
const (
	quiet  = "quiet"
	loaded = "loaded"
)

// An outcome is what one check came to in one trial, under one condition.
type outcome struct {
	name   string // of its score
	way    known.Way
	engine finding
	stock  *finding
}

// Run carries out the plan. The trials take the ways and the kernels in turn, and
// the counts of the two have no common factor, so that they meet in every pairing.
func Run(ctx context.Context, plan Plan, stderr io.Writer) (Result, error) {
	title := fmt.Sprintf("Calibrating: %d trials of up to 3 minutes each, and 10 more where go test is tried", plan.Trials)
	if plan.Trials == 0 {
		title = "Calibrating for under a minute"
	}
	if len(plan.selected(quiet))+len(plan.selected(loaded)) == 0 {
		return Result{}, fmt.Errorf("--run %q matches no check: their names are like twice/loaded and, with --trials, everyday-two/quiet", plan.Run)
	}
	phase := progress.Start(stderr, title, int64(plan.Trials))
	defer phase.End()
	var outcomes []outcome
	stepCosts := map[string]truth{}
	for i := range max(1, plan.Trials) {
		t := &trial{Plan: plan, way: known.Ways[i%len(known.Ways)], kernel: known.Kernels[i%len(known.Kernels)], withStock: i < plan.Stock, stepCosts: stepCosts}
		phase.Step(fmt.Sprint("trial ", i+1), 1)
		found, err := t.run(ctx)
		if err != nil {
			return Result{}, err
		}
		outcomes = append(outcomes, found...)
	}
	if len(outcomes) == 0 {
		return Result{}, errors.New("another program shared the core throughout, so no true cost could be found: run it at a quieter time")
	}
	return score(outcomes), nil
}

func (p Plan) selected(condition string) (selected []check) {
	for _, c := range checks {
		if p.Run.MatchString(c.name+"/"+condition) && (p.Trials > 0 || !c.everyday) {
			selected = append(selected, c)
		}
	}
	return selected
}
