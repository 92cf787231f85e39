package walk

import (
	"slices"

	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/outline/internal/plane"
	"example.com/hotpath/impl/outline/internal/radix"
	"example.com/hotpath/impl/outline/internal/wavelet"
)

// waveletRays shoots rays in wavelet matrices.
//
// Number the boxes in the order in which a heading meets them. As a line
// sweeps sideways each box arrives and later departs, and a ray's blocker is
// the first number ahead that is present at the ray's line. A wavelet matrix
// answers that in O(log n) on any terrain, and spends bits where the segment
// tree spends words. But every ray descends every level, by loads that each
// wait for the one before, so it is the frugal variant and not the fast one.
type waveletRays struct {
	terrain
	order   [plane.Headings][]int32 // the boxes, as each heading meets them
	nears   [plane.Headings][]int32 // and where it meets them
	history [plane.Headings]wavelet.History
}

// NewWavelet returns the Method that shoots rays in wavelet matrices.
func NewWavelet(account *budget.Account) Method {
	return &waveletRays{terrain: terrain{account: account}}
}

// index reuses nothing of the last terrain's index.
func (s *waveletRays) index(rects []plane.Rect) error {
	// For each box: an index and a coordinate per heading, and four lists to
	// build the matrices from.
	const bytesPerBox = plane.Headings*8 + 4*4
	n := len(rects)
	s.account.Discard(s.claimed)
	*s = waveletRays{terrain: terrain{account: s.account}}
	if err := s.hold("the wavelet matrix", n, int64(n)*bytesPerBox+radix.Bytes(n)+plane.Headings*wavelet.Bytes(n)); err != nil {
		return err
	}
	s.boxes = plane.ToBoxes(nil, rects)
	var sorter radix.Sorter
	for h := range plane.Heading(plane.Headings) {
		s.order[h], s.nears[h] = make([]int32, n), make([]int32, n)
		for i, pair := range plane.SortedByNear(&sorter, s.boxes, h) {
			s.order[h][i], s.nears[h][i] = pair.Value, pair.Key
		}
	}
	number, arrivals, departures, spare := make([]int32, n), make([]int32, n), make([]int32, n), make([]int32, n)
	for h := range plane.Heading(plane.Headings) {
		for i, b := range s.order[h] {
			number[b] = int32(i)
		}
		for i := range n {
			arrivals[i] = number[s.order[h.Left()][i]]
			departures[i] = number[s.order[h.Right()][n-1-i]]
		}
		s.history[h] = wavelet.New(arrivals, departures, spare)
	}
	return nil
}

func (s *waveletRays) walk(w *Walker) (int64, error) { return w.follow(s, s.boxes), nil }

func (s *waveletRays) blocker(h plane.Heading, on, _, from int32) int32 {
	line := s.boxes[on].Line(h)
	arrived := s.metBefore(h.Left(), line)
	departed := int32(len(s.boxes)) - s.metBefore(h.Right(), 1-line)
	number, ok := s.history[h].Next(arrived, departed, s.metBefore(h, from))
	if !ok || s.nears[h][number] > s.boxes[on].Far(h) {
		return noBox
	}
	return s.order[h][number]
}

// metBefore counts the boxes that heading h enters before the given coordinate.
func (s *waveletRays) metBefore(h plane.Heading, coordinate int32) int32 {
	count, _ := slices.BinarySearch(s.nears[h], coordinate)
	return int32(count)
}
