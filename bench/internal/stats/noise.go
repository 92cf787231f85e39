package stats

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/hotpath/bench/internal/record"
)

const (
	busyStolenShare = 0.2 // of the table's time went to other programs; up to half that can be hotpath itself

	// A speed-up that varies this much between builds is worth a warning even with a
	// verdict, if the cause would follow the code into the user's program.
	wideSpread = 0.05
	// Builds differ for a reason of their own if they vary this many times as much as
	// the noise within them explains.
	overNoise = 3
	// With fewer collections than this in a build, one more or less shows.
	fewCollections = 8
)

// A noise is the main reason why a speed-up varies from build to build.
type noise struct {
	source record.WarningKind
	impl   string  // the series that varies more
	spread float64 // the speed-up's standard deviation between builds
}

// noiseOf looks for the source by elimination. What varies within a build is the machine,
// the collector or the process. What stays for a build is the layout, but only builds
// that no neighbour disturbed can show that. The source is empty if the samples do not tell.
func noiseOf(t *record.Table, s *record.Series) noise {
	baseline := &t.Series[0]
	n := noise{spread: compare(t, baseline, s).spread(len(s.Builds))}
	quietBase, quiet := undisturbedBuilds(baseline, s)
	if variation(baseline) > variation(s) {
		s = baseline
	}
	switch {
	case len(quiet.Builds) >= FirstLook && compare(t, quietBase, quiet).spread(len(quiet.Builds)) > overNoise*noiseWithinBuilds(quietBase, quiet):
		n.source, n.impl = record.Placement, s.Impl
		if differsByProcess(t, n.spread) {
			n.source = record.Process
		}
	case collectsSeldom(s):
		n.source, n.impl = record.Heap, s.Impl
	case 2*len(quiet.Builds) < len(s.Builds) || t.Bias == 0: // older runs had no way to tell
		n.source = record.BusyMachine
	}
	return n
}

func undisturbedBuilds(a, b *record.Series) (ofA, ofB *record.Series) {
	const little = 0.1
	ofA, ofB = new(record.Series), new(record.Series)
	for i := range min(len(a.Builds), len(b.Builds)) {
		if max(a.Builds[i].Disturbed, b.Builds[i].Disturbed) <= little {
			ofA.Builds, ofB.Builds = append(ofA.Builds, a.Builds[i]), append(ofB.Builds, b.Builds[i])
		}
	}
	return ofA, ofB
}

func (n noise) message() string {
	moves := fmt.Sprintf("its speed moves by about %.0f%% from build to build", math.Ceil(100*n.spread))
	return moves + map[record.WarningKind]string{
		record.Placement:   ", with where the linker puts its code",
		record.Process:     ", and even between runs of one binary: with where its data lies, or a map's seed",
		record.Heap:        ", as the garbage collector runs only a few times in each",
		record.BusyMachine: ", as other programs share the core",
	}[n.source]
}

func (n noise) advice() string {
	return cmp.Or(map[record.WarningKind]string{
		record.Placement:   "try --funcalign 64, which steadies many loops",
		record.Process:     "spread the benchmark over several copies of its data",
		record.Heap:        "judge it by B/op and allocs/op, or give it a smaller live heap",
		record.BusyMachine: "use a machine whose cores are not shared",
	}[n.source], "treat the two as equal")
}

// warnOfNoise names a source of noise only where it matters to the reader.
func (t *Table) warnOfNoise() {
	var told []noise
	if stolenShare(t.Record) > busyStolenShare {
		told = append(told, noise{source: record.BusyMachine})
		t.addWarning(record.BusyMachine, "",
			"other programs had the CPU for over a fifth of the time. That time is not counted, but they also evict the benchmark's data from the caches", "close other programs")
	}
	for i := 1; i < len(t.Rows); i++ {
		n := noiseOf(t.Record, &t.Record.Series[i])
		lasting := n.source == record.Placement || n.source == record.Process
		matters := n.spread >= wideSpread && (lasting || t.Builds >= WantedBuilds && t.Rows[i].Speedup.Verdict() == Unclear)
		if matters && n.source != "" && !slices.ContainsFunc(told, func(m noise) bool { return m.source == n.source && m.impl == n.impl }) {
			told = append(told, n)
			t.addWarning(n.source, n.impl, n.message(), n.advice())
		}
	}
}

// controlOf returns the baseline's speed-up over itself. Where the control sat out
// the later builds, it is what its spread would have come to over them all.
func controlOf(t *record.Table) ratio {
	r, own, all := compare(t, &t.Series[0], t.Control), len(t.Control.Builds), len(t.Series[0].Builds)
	if own == all || r.freedom == 0 {
		return r
	}
	return ratio{stdErr: r.spread(own) / math.Sqrt(float64(all)), freedom: float64(all - 1), spent: r.spent}
}

// stolenShare returns the part of a table's time that went to other programs.
func stolenShare(t *record.Table) float64 {
	var wall, stolen float64
	for _, s := range t.AllSeries() {
		samples := slices.Clone(s.Solo)
		if t.Method != record.Shared { // there the variants take the core from each other
			for _, build := range s.Builds {
				samples = append(samples, build.Slices)
			}
		}
		for _, sample := range samples {
			for i, ns := range sample.NS {
				wall, stolen = wall+float64(ns), stolen+float64(ns-sample.Net(i))
			}
		}
	}
	return stolen / max(1, wall)
}

// noiseWithinBuilds returns the standard deviation that a build's ratio would have
// if all builds were alike, from how its even and odd rounds differ. It is NaN
// where builds have a single round.
func noiseWithinBuilds(a, b *record.Series) float64 {
	imbalance := func(s record.Sample) float64 {
		var ns, ops [2]float64
		for i := range s.Ops {
			ns[i%2] += float64(s.Net(i))
			ops[i%2] += float64(s.Ops[i])
		}
		return math.Log(ns[0] / ops[0] / (ns[1] / ops[1]))
	}
	var halfGaps []float64
	for i := range a.Builds {
		if halfGap := (imbalance(a.Builds[i]) - imbalance(b.Builds[i])) / 2; !math.IsNaN(halfGap) {
			halfGaps = append(halfGaps, halfGap)
		}
	}
	if len(halfGaps) < 2 {
		return math.NaN()
	}
	return stat.StdDev(halfGaps, nil)
}

// differsByProcess reports whether the baseline differs from itself in the same
// layout by about as much as the spread. In builds 0 and 1, 2 and 3, and so on, the
// baseline and the control swap layouts, which therefore cancel in the sum of the two.
func differsByProcess(t *record.Table, spread float64) bool {
	if t.Control == nil || t.Method == record.Paired { // its control shared the baseline's process
		return false
	}
	baseline, control := buildMeans(&t.Series[0]), buildMeans(t.Control)
	var squares []float64
	for i := 1; i < min(len(baseline), len(control)); i += 2 {
		sum := math.Log(baseline[i-1]/control[i-1]) + math.Log(baseline[i]/control[i])
		squares = append(squares, sum*sum/2)
	}
	return mean(squares) > spread*spread/2
}

func collectsSeldom(s *record.Series) bool {
	const noticeable = 0.2 // of a cycle in a build; less, and the collector costs next to nothing
	bytes, _ := s.Mean(record.Bytes)
	collections := bytes * float64(s.Builds[len(s.Builds)-1].TotalOps()) / s.Cycle
	return collections > noticeable && collections < fewCollections
}

func variation(s *record.Series) float64 {
	mean, deviation := stat.MeanStdDev(buildMeans(s), nil)
	return deviation / mean
}
