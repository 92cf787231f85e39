package variant

import "fmt"

// A DeclinedError says that an input is valid but outside what a variant can
// answer: its range, the memory budget or this CPU. A variant declines rather
// than answer wrongly or hand the input to another.
type DeclinedError struct {
	Reason string
}

func (e *DeclinedError) Error() string { return e.Reason }

// Decline returns a *DeclinedError whose reason is formatted as by fmt.Sprintf.
func Decline(format string, args ...any) error {
	return &DeclinedError{Reason: fmt.Sprintf(format, args...)}
}
