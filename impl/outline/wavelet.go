package outline

import (
	"slices"

	"example.com/hotpath/impl/outline/internal/radix"
	"example.com/hotpath/impl/outline/internal/wavelet"
	"example.com/hotpath/impl/variant"
)

// waveletWalk walks from corner to corner (see walk.go), and shoots its rays
// in wavelet matrices.
//
// Number the boxes in the order in which a heading meets them. As a line
// sweeps sideways each box arrives and later departs, and a ray's blocker is
// the first number ahead that is present at the ray's line. A wavelet matrix
// answers that in O(log n) on any terrain, and spends bits where the segment
// tree spends words. But every ray descends every level, by loads that each
// wait for the one before, so it is the frugal variant and not the fast one.
type waveletWalk struct {
	options variant.Options
}

func newWaveletWalk(o variant.Options) Solver { return waveletWalk{o} }

func (s waveletWalk) Solve(p *Problem) (Answer, error) {
	// For each box: an index and a coordinate per heading, four lists to
	// build the matrices from, and the sorter's share.
	const bytesPerBox = headings*8 + 4*4 + radix.BytesPerPair
	n := len(p.Rectangles)
	need := int64(n)*(walkerBytesPerBox+bytesPerBox) + headings*wavelet.Bytes(n)
	if err := s.options.Afford("the wavelet matrix", need); err != nil {
		return 0, err
	}
	boxes := toBoxes(nil, p.Rectangles)
	w := walker{progress: s.options.Progress}
	return w.walk(boxes, newWaveletShooter(boxes), p.Character, p.Item), nil
}

type waveletShooter struct {
	boxes   []box
	order   [headings][]int32 // the boxes, as each heading meets them
	nears   [headings][]int32 // and where it meets them
	history [headings]wavelet.History
}

func newWaveletShooter(boxes []box) *waveletShooter {
	n := len(boxes)
	s := &waveletShooter{boxes: boxes}
	var sorter radix.Sorter
	for h := range heading(headings) {
		s.order[h], s.nears[h] = make([]int32, n), make([]int32, n)
		for i, pair := range sortedByNear(&sorter, boxes, h) {
			s.order[h][i], s.nears[h][i] = pair.Value, pair.Key
		}
	}
	number, arrivals, departures, spare := make([]int32, n), make([]int32, n), make([]int32, n), make([]int32, n)
	for h := range heading(headings) {
		for i, b := range s.order[h] {
			number[b] = int32(i)
		}
		for i := range n {
			arrivals[i] = number[s.order[h.left()][i]]
			departures[i] = number[s.order[h.right()][n-1-i]]
		}
		s.history[h] = wavelet.New(arrivals, departures, spare)
	}
	return s
}

func (s *waveletShooter) blocker(h heading, on, _, from int32) int32 {
	line := s.boxes[on].line(h)
	arrived := s.metBefore(h.left(), line)
	departed := int32(len(s.boxes)) - s.metBefore(h.right(), 1-line)
	number, ok := s.history[h].Next(arrived, departed, s.metBefore(h, from))
	if !ok || s.nears[h][number] > s.boxes[on].far(h) {
		return noBox
	}
	return s.order[h][number]
}

// metBefore counts the boxes that heading h enters before the given coordinate.
func (s *waveletShooter) metBefore(h heading, coordinate int32) int32 {
	count, _ := slices.BinarySearch(s.nears[h], coordinate)
	return int32(count)
}
