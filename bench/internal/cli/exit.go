// Package cli maps errors to the command's exit statuses.
package cli

import "errors"

// The exit statuses of the hotpath command.
const (
	OK          = 0
	CheckFailed = 1   // variants disagree, a benchmark fails, a regression
	BadInput    = 2   // bad usage or input, a variant that declines, any other error
	Interrupted = 130 // what shells report for Ctrl-C
)

type checkError struct{ error }

func (e checkError) Unwrap() error { return e.error }

// Failed marks err as a failed check, without changing its message. The mark
// survives wrapping. Failed(nil) is nil.
func Failed(err error) error {
	if err == nil {
		return nil
	}
	return checkError{err}
}

// Status returns the exit status for a command that ended with err.
func Status(err error) int {
	switch {
	case err == nil:
		return OK
	case errors.As(err, new(checkError)):
		return CheckFailed
	default:
		return BadInput
	}
}
