package profile

import (
	"context"
	"fmt"
	"path/filepath"

	"example.com/hotpath/bench/internal/harness/sampler"
)

// setUpOps is the count in a profile of set-up. At a count of 1, a b.N benchmark
// would be called once less than in the profile proper.
const setUpOps = 2

// takeStock profiles a binary without a sampler by the means that it has. Those
// of `go test` cover the whole process, so the set-up is taken away afterwards.
func (t *taker) takeStock(ctx context.Context) (err error) {
	if t.Library != nil {
		return t.askLibrary(ctx, sparseLength, "")
	}
	// They take 100 samples a second.
	if t.capture.CPU, err = t.shootStock(ctx, t.opsIn(2*sparseLength), "cpu", "-test.cpuprofile="); err != nil {
		return err
	}
	ops, request := sampler.ForAllocs(t.opsIn(sparseLength), t.Cost.Allocs, t.Cost.Bytes, "")
	ops = max(ops, min(t.opsIn(sparseLength), 2*setUpOps))
	t.capture.Allocs, err = t.shootStock(ctx, ops, "allocs", "-test.memprofile=", fmt.Sprint("-test.memprofilerate=", request.AllocRate))
	return err
}

// shootStock profiles ops operations, and the set-up on its own. Beside a few
// slow operations that would double the cost, so one of them is run instead.
func (t *taker) shootStock(ctx context.Context, ops int64, name, fileFlag string, flags ...string) (RawProfile, error) {
	path := filepath.Join(t.folder, name)
	run := func(ops int64, path string) error {
		return t.Ordinary(ctx, ops, append([]string{fileFlag + path}, flags...), nil)
	}
	if ops < 2*setUpOps {
		return RawProfile{Path: path, Ops: 1}, run(1, path)
	}
	raw := RawProfile{Path: path, Minus: path + ".setup", Ops: ops - setUpOps}
	if err := run(setUpOps, raw.Minus); err != nil {
		return raw, err
	}
	return raw, run(ops, path)
}
