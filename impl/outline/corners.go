package outline

import (
	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/outline/internal/walk"
	"example.com/hotpath/impl/variant"
)

// cornerWalk walks the outline from corner to corner. Package walk has the
// rules, and a file for each method of finding the next corner.
//
// Nothing happens between two corners, so the length of a side is one
// subtraction and the size of the coordinates costs nothing. What remains is
// finding the corners.
type cornerWalk struct {
	walker *walk.Walker
	method walk.Method
}

func newCornerWalk(o variant.Options, account *budget.Account, newMethod func(*budget.Account) walk.Method) *cornerWalk {
	return &cornerWalk{walk.NewWalker(account, o.Progress), newMethod(account)}
}

// cornersBy returns the constructor of the variant that walks by one method.
func cornersBy(newMethod func(*budget.Account) walk.Method) func(variant.Options) Solver {
	return func(o variant.Options) Solver {
		return budget.Keep(o, func(o variant.Options, account *budget.Account) *cornerWalk {
			return newCornerWalk(o, account, newMethod)
		})
	}
}

func (c *cornerWalk) Solve(p *Problem) (Answer, error) {
	length, err := c.walker.Shortest(c.method, p.Rectangles, p.Character, p.Item)
	return Answer(length), err
}
