package suite

import (
	"io"
	"math/rand/v2"
	"os"

	"example.com/hotpath/bench"
)

// poolSize is the number of cases in a judge-size workload of whole solvers. The
// fastest of them take only a few unpredictable branches a case, and a recent
// branch predictor learns 4,096 such cases by heart.
const poolSize = 1 << 15

// drawnPool is a workload of n cases from draw, side by side in memory. Every
// measuring process draws them again, so draw must be quick.
func drawnPool[Case any](name string, n int, draw func(*rand.Rand) Case) bench.Workload[*Case] {
	return bench.Pool(name, func(r *rand.Rand) []*Case {
		cases := make([]Case, n)
		for i := range cases {
			cases[i] = draw(r)
		}
		return pointersTo(cases)
	})
}

// casesFile is the workload of the user's own cases, given with --input.
func casesFile[Problem any](parse func(name string, r io.Reader) ([]Problem, error)) bench.Workload[*Problem] {
	return bench.File(func(path string) ([]*Problem, error) {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		problems, err := parse(path, file)
		return pointersTo(problems), err
	}).About("the cases in the file given with --input")
}

func pointersTo[T any](values []T) []*T {
	pointers := make([]*T, len(values))
	for i := range values {
		pointers[i] = &values[i]
	}
	return pointers
}
