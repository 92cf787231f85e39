package budget

import "unsafe"

// Fit returns n elements of any value, in buf if it can hold them. Unlike append
// it never rounds up, so that what was claimed for it holds.
func Fit[T any](buf []T, n int) []T {
	if n > cap(buf) {
		return make([]T, n)
	}
	return buf[:n]
}

// Resize gives *buf length n and any contents, allocating only if it must.
func Resize[T any](a *Account, what string, buf *[]T, n int64) error {
	if n > int64(cap(*buf)) {
		Free(a, buf)
		if err := a.Claim(what, SizeOf[T](n)); err != nil {
			return err
		}
	}
	*buf = Fit(*buf, int(n))
	return nil
}

// Reserve makes room to append n more elements to *buf.
func Reserve[T any](a *Account, what string, buf *[]T, n int) error {
	old := *buf
	if len(old)+n <= cap(old) {
		return nil
	}
	size := max(len(old)+n, 2*cap(old))
	if err := a.Claim(what, SizeOf[T](int64(size))); err != nil {
		return err
	}
	*buf = append(make([]T, 0, size), old...)
	Free(a, &old)
	return nil
}

// Append appends element to *buf.
func Append[T any](a *Account, what string, buf *[]T, element T) error {
	if err := Reserve(a, what, buf, 1); err != nil {
		return err
	}
	*buf = append(*buf, element)
	return nil
}

// Free lets go of *buf, which came from Resize, Reserve or Append.
func Free[T any](a *Account, buf *[]T) {
	a.Discard(SizeOf[T](int64(cap(*buf))))
	*buf = nil
}

// SizeOf returns the bytes that n elements take.
func SizeOf[T any](n int64) int64 {
	var element T
	return n * int64(unsafe.Sizeof(element))
}
