// Package libyuv turns a square of the maze with libyuv, as a native rival to the
// project's own Rotators. It is empty without the peers build tag, which needs cgo
// and Debian's libyuv-dev.
package libyuv
