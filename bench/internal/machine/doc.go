// Package machine keeps timed work on one core, and on an undisturbed one if it can find one.
package machine
