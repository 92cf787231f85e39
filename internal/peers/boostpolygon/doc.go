// Package boostpolygon solves the outline problem with Boost.Polygon: the union
// of the rectangles, then a walk along it. It is a yardstick for the benchmarks,
// and is built only with the peers tag, which needs cgo, a C++ compiler and
// Boost's headers (Debian's libboost-dev).
package boostpolygon
