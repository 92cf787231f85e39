#!/bin/sh
# Succeeds if the native peers can be built, and otherwise says what to install.
set -eu

cxx=$(go env CXX)

has_header() {
	# shellcheck disable=SC2046,SC2086 # the compiler and its flags may be several words
	echo "#include <$1>" | $cxx $(go env CGO_CPPFLAGS CGO_CXXFLAGS) -x c++ -E - >/dev/null 2>&1
}

missing=
if has_header cstddef; then
	has_header libyuv.h || missing="$missing libyuv-dev"
	has_header boost/polygon/isotropy.hpp || missing="$missing libboost-dev"
else
	missing=" g++ libyuv-dev libboost-dev"
fi

if [ -n "$missing" ]; then
	echo "The peers need a C++ compiler, libyuv and Boost. On Debian or Ubuntu:" >&2
	echo "    sudo apt-get install$missing" >&2
	exit 2
fi
if [ "$(go env CGO_ENABLED)" != 1 ]; then
	echo "The peers need cgo, which is switched off: set CGO_ENABLED=1." >&2
	exit 2
fi
