package board

import (
	"runtime/debug"
	"unsafe"

	"example.com/hotpath/impl/variant"
)

// largeBuffer is the size from which a discarded buffer is worth a collection.
const largeBuffer = 256 << 10

// Memory is the account that the parts of one solver share, so that together,
// buffers kept from earlier boards included, they stay within one budget.
type Memory struct {
	options variant.Options
	held    int64
	garbage int64 // in large buffers that the collector may not have met yet
}

// NewMemory returns an empty account with the budget of the options.
func NewMemory(options variant.Options) *Memory { return &Memory{options: options} }

// Held returns the bytes claimed and not yet released.
func (m *Memory) Held() int64 { return m.held }

// Claim books bytes for what, or declines if they would pass the budget.
func (m *Memory) Claim(what string, bytes int64) error {
	if m.held+bytes > m.options.Budget() {
		return m.options.Afford("the search, with "+what+",", m.held+bytes)
	}
	if m.held+bytes+m.garbage > m.options.Budget() {
		debug.FreeOSMemory() // left to itself, the collector lets the heap double
		m.garbage = 0
	}
	m.held += bytes
	return nil
}

// Release returns claimed bytes to the account.
func (m *Memory) Release(bytes int64) { m.held -= bytes }

// DiscardAll empties the account, once every buffer in it has been let go. They
// stay in memory until they are collected, which Claim sees to if it must.
func (m *Memory) DiscardAll() {
	if m.held >= largeBuffer {
		m.garbage += m.held
	}
	m.held = 0
}

// Free lets go of *buf, which came from Resize, Reserve or Append.
func Free[T any](m *Memory, buf *[]T) {
	bytes := sizeOf[T](int64(cap(*buf)))
	m.Release(bytes)
	if bytes >= largeBuffer {
		m.garbage += bytes
	}
	*buf = nil
}

// Resize gives *buf length n and any contents, allocating only if it must.
func Resize[T any](m *Memory, what string, buf *[]T, n int64) error {
	if n > int64(cap(*buf)) {
		Free(m, buf)
		if err := m.Claim(what, sizeOf[T](n)); err != nil {
			return err
		}
		*buf = make([]T, n)
	}
	*buf = (*buf)[:n]
	return nil
}

// Reserve makes room to append n more elements to *buf.
func Reserve[T any](m *Memory, what string, buf *[]T, n int) error {
	old := *buf
	if len(old)+n <= cap(old) {
		return nil
	}
	size := max(len(old)+n, 2*cap(old))
	if err := m.Claim(what, sizeOf[T](int64(size))); err != nil {
		return err
	}
	*buf = append(make([]T, 0, size), old...)
	Free(m, &old)
	return nil
}

// Append appends element to *buf.
func Append[T any](m *Memory, what string, buf *[]T, element T) error {
	if err := Reserve(m, what, buf, 1); err != nil {
		return err
	}
	*buf = append(*buf, element)
	return nil
}

func sizeOf[T any](n int64) int64 {
	var element T
	return n * int64(unsafe.Sizeof(element))
}
