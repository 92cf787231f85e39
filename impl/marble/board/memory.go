package board

import (
	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/variant"
)

// Memory is the account that the parts of one solver share, so that together,
// buffers kept from earlier boards included, they stay within one budget. Claim
// claims bytes or declines, Release returns them, and Held counts them.
type Memory = budget.Account

// NewMemory returns an empty account with the budget of the options.
func NewMemory(options variant.Options) *Memory { return budget.NewAccount(options) }

// Free lets go of *buf, which came from Resize, Reserve or Append.
func Free[T any](m *Memory, buf *[]T) { budget.Free(m, buf) }

// Resize gives *buf length n and any contents, allocating only if it must.
func Resize[T any](m *Memory, what string, buf *[]T, n int64) error {
	return budget.Resize(m, what, buf, n)
}

// Reserve makes room to append n more elements to *buf.
func Reserve[T any](m *Memory, what string, buf *[]T, n int) error {
	return budget.Reserve(m, what, buf, n)
}

// Append appends element to *buf.
func Append[T any](m *Memory, what string, buf *[]T, element T) error {
	return budget.Append(m, what, buf, element)
}
