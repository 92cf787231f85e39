#!/bin/sh
# Usage: scripts/fuzz.sh [GO-TEST-FLAG...]
# Runs every fuzz target in turn, as go test takes only one at a time.
set -eu
cd "$(dirname "$0")/.."

# The listing has each package's targets, and then "ok PACKAGE".
listing=$(go test -list '^Fuzz' ./...) || {
	echo "$listing" >&2
	exit 1
}
echo "$listing" |
	awk '/^Fuzz/ { targets[n++] = $1 } /^ok/ { while (n) print $2, targets[--n] }' |
	while read -r package target; do
		echo "== $package $target"
		go test -run '^$' -fuzz "^$target\$" "$@" "$package"
	done
