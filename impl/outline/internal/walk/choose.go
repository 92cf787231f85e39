package walk

import (
	"math"

	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/outline/internal/plane"
	"example.com/hotpath/impl/variant"
)

// mostToScan is the number of boxes up to which scanning beats an index.
const mostToScan = 16

// Copying rows of bits beats building a segment tree up to about rowWordsPerBox
// words for each box. mostRowWords keeps the largest terrain well under 1 GiB.
const (
	rowWordsPerBox = 96
	mostRowWords   = 48_000_000
)

// A Chooser is, for each terrain, the fastest Rays that the budget holds.
type Chooser struct {
	Rays // the one chosen

	budget  int64
	scan    *Scan
	rows    *BitRows
	tree    *Segtree
	wavelet *Wavelet
}

// NewChooser returns a Chooser whose Rays share an account of so many bytes.
func NewChooser(account *budget.Account, bytes int64) *Chooser {
	return &Chooser{nil, bytes, NewScan(account), NewBitRows(account), NewSegtree(account), NewWavelet(account)}
}

// Index implements Rays.
func (c *Chooser) Index(rects []plane.Rect) (err error) {
	c.Rays, err = c.choose(rects)
	return err
}

func (c *Chooser) choose(rects []plane.Rect) (Rays, error) {
	n := len(rects)
	if n <= mostToScan {
		return c.scan, c.scan.Index(rects)
	}
	// Only planning the rows tells which of the two it is to be, so both must fit.
	words := min(int64(n)*rowWordsPerBox, mostRowWords)
	both := bitRowsBytes(n) + 8*words + segtreeBytes(n) + budget.SizeOf[plane.Box](2*int64(n))
	if both+int64(n)*contactBytesPerBox > c.budget {
		return c.wavelet, c.wavelet.Index(rects)
	}
	if c.rows.indexWithin(rects, words) == nil {
		return c.rows, nil
	}
	return c.tree, c.tree.Index(rects)
}

// OnOutline reports whether each of two points lies on the outline of rects. It
// keeps to no budget, and never uses the segment tree, which alone can take over
// log n steps for a ray.
func OnOutline(rects []plane.Rect, character, item plane.Point) (characterIs, itemIs bool) {
	const wordsPerBox = 16 // few enough to keep the time linear
	account := budget.NewAccount(variant.Options{MaxMemory: math.MaxInt64})
	var rays Rays
	if len(rects) <= mostToScan {
		rays = NewScan(account)
		_ = rays.Index(rects) // only a budget makes it fail
	} else if rows := NewBitRows(account); rows.indexWithin(rects, wordsPerBox*int64(len(rects))) == nil {
		rays = rows
	} else {
		rays = NewWavelet(account)
		_ = rays.Index(rects) // likewise
	}
	w := Walker{stopOnceSeen: true}
	w.walk(rays, character, item)
	return w.character.seen(), w.item.seen()
}
