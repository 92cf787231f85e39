package outline

import (
	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/outline/internal/walk"
	"example.com/hotpath/impl/variant"
)

// cornerWalk walks the outline from corner to corner. Package walk has the
// method, and a file for each way to find the next corner.
//
// Nothing happens between two corners, so the length of a side is one
// subtraction and the size of the coordinates costs nothing. What remains is
// finding the corners.
type cornerWalk struct {
	walker *walk.Walker
	rays   walk.Rays
}

// cornerWalkWith returns the constructor of the walk with one kind of rays.
func cornerWalkWith[R walk.Rays](newRays func(*budget.Account) R) func(variant.Options) Solver {
	return func(o variant.Options) Solver {
		return budget.Keep(o, func(o variant.Options, account *budget.Account) *cornerWalk {
			return &cornerWalk{walk.NewWalker(account, o.Progress), newRays(account)}
		})
	}
}

func (c *cornerWalk) Solve(p *Problem) (Answer, error) {
	if err := c.rays.Index(p.Rectangles); err != nil {
		return 0, err
	}
	length, err := c.walker.Shortest(c.rays, p.Character, p.Item)
	return Answer(length), err
}
