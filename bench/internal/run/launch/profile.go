package launch

import (
	"cmp"
	"context"

	"example.com/hotpath/bench/internal/profile"
	"example.com/hotpath/bench/internal/stats"
)

// profiled returns the index of the table to profile. Between revisions that is
// the one with the surest slowdown, if any has one.
func (j *launchJob) profiled() int {
	chosen, worst := j.record.Headline(), 1+stats.Margin
	if !j.revisions {
		return chosen
	}
	for i := range j.record.Tables {
		t := &j.record.Tables[i]
		if len(t.Series[0].Builds) < 2 {
			break
		}
		if cost := stats.Speedup(t, &t.Series[1], &t.Series[0], 1-stats.Confidence); cost.Low > worst {
			chosen, worst = i, cost.Low
		}
	}
	return chosen
}

func (j *launchJob) Subjects() []profile.Subject { return j.subjects(j.profiled()) }

// subjects returns the variants of a table, without the control.
func (j *launchJob) subjects(table int) (subjects []profile.Subject) {
	for i, series := range j.record.Tables[table].Series {
		l := j.tables[table].entries[i].leaf
		subjects = append(subjects, profile.Subject{
			Impl: series.Impl, Workload: j.tables[table].workload, Package: l.binary.pkg,
			Cost:   profile.Cost{NS: cmp.Or(series.NsPerOp(), l.nsPerOp()), Bytes: l.sample.bytesPerOp(), Allocs: l.sample.allocsPerOp()},
			WallNS: l.wallPerOp(), Startup: l.startup,
			Ordinary: func(ctx context.Context, ops int64, flags, env []string) error {
				_, _, err := l.run(ctx, request{ops: ops, repeats: 1, flags: flags, env: env})
				return err
			},
		})
	}
	return subjects
}
