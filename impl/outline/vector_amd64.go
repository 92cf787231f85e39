//go:build !purego

package outline

import (
	"golang.org/x/sys/cpu"

	"example.com/hotpath/impl/outline/internal/jump"
	"example.com/hotpath/impl/outline/internal/skyline"
	"example.com/hotpath/impl/outline/internal/star"
	"example.com/hotpath/impl/variant"
)

// Every feature that the kernels use. Tests switch them off.
var (
	hasAVX2   = cpu.X86.HasAVX && cpu.X86.HasAVX2
	hasAVX512 = hasAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VL &&
		cpu.X86.HasAVX512VBMI && cpu.X86.HasAVX512VBMI2
)

// starWalk is the formula for up to three rectangles that share a cell, with both
// coordinates of both points in one register. Package star has the assembly.
type starWalk struct{}

func newStarWalk(variant.Options) Solver {
	if !hasAVX2 {
		return lacking("AVX2")
	}
	return &starWalk{}
}

func (*starWalk) Solve(p *Problem) (Answer, error) {
	if n := len(p.Rectangles); n <= star.MaxRectangles {
		if length := star.Walk(&p.Rectangles[0], n, &p.Character, &p.Item); length != star.Declined {
			return Answer(length), nil
		}
	}
	return 0, errNoStar
}

// skylineWalk adds up the rises of the outline's top and bottom, where neither turns
// back. Package skyline has the method and the assembly.
type skylineWalk struct{}

func newSkylineWalk(variant.Options) Solver {
	if !hasAVX2 {
		return lacking("AVX2")
	}
	return &skylineWalk{}
}

func (*skylineWalk) Solve(p *Problem) (Answer, error) {
	if n := len(p.Rectangles); n <= skyline.MaxRectangles {
		if length := skyline.Walk(&p.Rectangles[0], n, &p.Character, &p.Item); length != skyline.Declined {
			return Answer(length), nil
		}
	}
	return 0, errNoSkyline
}

// avx2Walk finds every leg that the corner walk could take, all at once, and
// adds up those between the two points by pointer jumping. Package jump has the
// method and the assembly.
//
// On a judge's case the corner walk spends its time on branches that it cannot
// predict: left or right, there yet or not. Doing several times the work, 32
// bytes to an instruction and with no such branch, is far cheaper. What remains
// is one long chain of shuffles.
type avx2Walk struct{}

func newAVX2Walk(variant.Options) Solver {
	if !hasAVX2 {
		return lacking("AVX2")
	}
	return &avx2Walk{}
}

func (*avx2Walk) Solve(p *Problem) (Answer, error) {
	if n := len(p.Rectangles); n <= jump.MaxRectangles {
		if length := jump.WalkAVX2(&p.Rectangles[0], n, &p.Character, &p.Item); length != jump.Declined {
			return Answer(length), nil
		}
	}
	return 0, errNoJump
}

// avx512Walk is avx2Walk with all the legs in one register, across which a single
// instruction can look a leg up. That halves the instructions, so more of the
// next case starts while this one's chain is still running.
type avx512Walk struct{}

func newAVX512Walk(variant.Options) Solver {
	if !hasAVX512 {
		return lacking("AVX-512 with VBMI2")
	}
	return &avx512Walk{}
}

func (*avx512Walk) Solve(p *Problem) (Answer, error) {
	if n := len(p.Rectangles); n <= jump.MaxRectangles {
		if length := jump.WalkAVX512(&p.Rectangles[0], n, &p.Character, &p.Item); length != jump.Declined {
			return Answer(length), nil
		}
	}
	return 0, errNoJump
}

var (
	errNoStar = variant.Decline("the vector formula takes up to %d rectangles that share a cell, in a box of sides up to %d",
		star.MaxRectangles, star.MaxExtent)
	errNoSkyline = variant.Decline("the skyline takes up to %d rectangles with coordinates 0 to %d, if on one axis they share none and the outline never turns back",
		skyline.MaxRectangles, skyline.MaxCoordinate)
	errNoJump = variant.Decline("the vector walk takes up to %d rectangles that share no x or y, with coordinates 0 to %d",
		jump.MaxRectangles, jump.MaxCoordinate)
)

// withKernels returns t behind the kernels that this CPU can run. Those solvers call the
// kernels themselves, which are so short that one more call would show.
//
// On a judge's cases, what remains is the branch on the number of rectangles, which no
// predictor can guess. It keeps the smallest cases for star, which is twice as fast on them.
func withKernels(t *tuned) Solver {
	switch {
	case hasAVX512:
		return &avx512Tuned{t}
	case hasAVX2:
		return &avx2Tuned{t}
	default:
		return t
	}
}

type avx2Tuned struct{ *tuned }

// mostForStarFirst is two because two rectangles that overlap always share a cell. Three do
// so less than half of the time, and that branch would cost more than the skyline does.
const mostForStarFirst = 2

func (t *avx2Tuned) Solve(p *Problem) (Answer, error) {
	n := len(p.Rectangles)
	if n <= mostForStarFirst {
		if length := star.Walk(&p.Rectangles[0], n, &p.Character, &p.Item); length != star.Declined {
			return Answer(length), nil
		}
	} else if n <= skyline.MaxRectangles {
		if length := skyline.Walk(&p.Rectangles[0], n, &p.Character, &p.Item); length != skyline.Declined {
			return Answer(length), nil
		}
		if n <= star.MaxRectangles {
			if length := star.Walk(&p.Rectangles[0], n, &p.Character, &p.Item); length != star.Declined {
				return Answer(length), nil
			}
		} else if length := jump.WalkAVX2(&p.Rectangles[0], n, &p.Character, &p.Item); length != jump.Declined {
			return Answer(length), nil
		}
	}
	return t.tuned.Solve(p)
}

// Delegate names the variant whose code Solve runs on p.
func (t *avx2Tuned) Delegate(p *Problem) string {
	switch n := len(p.Rectangles); {
	case n > mostForStarFirst && answers(&skylineWalk{}, p):
		return "skyline"
	case answers(&starWalk{}, p):
		return "star"
	case n > star.MaxRectangles && answers(&avx2Walk{}, p):
		return "simd"
	default:
		return t.tuned.Delegate(p)
	}
}

// avx512Tuned has no use for the skyline: the walk is nearly as fast, and takes any shape.
type avx512Tuned struct{ *tuned }

func (t *avx512Tuned) Solve(p *Problem) (Answer, error) {
	n := len(p.Rectangles)
	if n <= star.MaxRectangles {
		if length := star.Walk(&p.Rectangles[0], n, &p.Character, &p.Item); length != star.Declined {
			return Answer(length), nil
		}
	}
	if n <= jump.MaxRectangles {
		if length := jump.WalkAVX512(&p.Rectangles[0], n, &p.Character, &p.Item); length != jump.Declined {
			return Answer(length), nil
		}
	}
	return t.tuned.Solve(p)
}

// Delegate names the variant whose code Solve runs on p.
func (t *avx512Tuned) Delegate(p *Problem) string {
	switch {
	case answers(&starWalk{}, p):
		return "star"
	case answers(&avx512Walk{}, p):
		return "avx512"
	default:
		return t.tuned.Delegate(p)
	}
}
