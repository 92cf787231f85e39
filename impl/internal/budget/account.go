// Package budget keeps a solver within variant.Options.MaxMemory.
//
// The parts of a solver share one Account, and claim each buffer in it before they
// allocate: one by one with Resize, Reserve and Append, or several at once, by a
// formula, with Hold. A Keeper wraps the solver, so that buffers kept from earlier
// problems are never the reason for a decline.
package budget

import (
	"runtime/debug"

	"example.com/hotpath/impl/variant"
)

// largeBuffer is the size from which a discarded buffer is worth a collection.
const largeBuffer = 256 << 10

// An Account counts the bytes that the parts of one solver hold between them.
type Account struct {
	options variant.Options
	held    int64
	garbage int64 // in large buffers that the collector may not have met yet
}

// NewAccount returns an empty account with the budget of the options.
func NewAccount(options variant.Options) *Account { return &Account{options: options} }

// Held returns the bytes claimed and not yet released.
func (a *Account) Held() int64 { return a.held }

// Claim sets bytes aside for what, or declines if they would pass the budget.
func (a *Account) Claim(what string, bytes int64) error {
	room := a.options.Budget() - a.held
	if bytes > room {
		if bytes <= a.options.Budget() {
			what, bytes = what+", with the solver's other buffers,", a.held+bytes
		}
		return a.options.Afford(what, bytes)
	}
	if a.garbage > room-bytes {
		debug.FreeOSMemory() // left to itself, the collector lets the heap double
		a.garbage = 0
	}
	a.held += bytes
	return nil
}

// Hold raises *claimed, the claim for some buffers that grow together and never
// shrink, to bytes. Size those buffers with Fit.
func (a *Account) Hold(what string, claimed *int64, bytes int64) error {
	if bytes <= *claimed {
		return nil
	}
	a.Release(*claimed)
	if err := a.Claim(what, bytes); err != nil {
		a.held += *claimed
		return err
	}
	*claimed = bytes
	return nil
}

// Release returns claimed bytes to the account.
func (a *Account) Release(bytes int64) { a.held -= bytes }

// Discard is Release for a buffer that has been let go. It stays in memory until
// it is collected, which Claim sees to if it must.
func (a *Account) Discard(bytes int64) {
	a.Release(bytes)
	if bytes >= largeBuffer {
		a.garbage += bytes
	}
}

// DiscardAll empties the account, once every buffer in it has been let go.
func (a *Account) DiscardAll() { a.Discard(a.held) }
