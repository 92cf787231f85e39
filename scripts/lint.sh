#!/bin/sh
# Usage: scripts/lint.sh GOLANGCI-LINT [FLAG...]
# Lints code, tests and scripts, under each build tag that can be built here.
set -eu
cd "$(dirname "$0")/.."

linter=$1
shift

tag_sets="default purego"
if scripts/check-peers.sh 2>/dev/null; then
	tag_sets="$tag_sets peers"
else
	echo "SKIPPED: code behind the peers tag; scripts/check-peers.sh says what it needs"
fi

for tags in $tag_sets; do
	echo "golangci-lint and go vet: $tags build"
	tags=${tags#default}
	"$linter" run --build-tags="$tags" "$@" ./...
	go vet -tags="$tags" ./...
done

if command -v shellcheck >/dev/null; then
	echo "shellcheck"
	shellcheck .ci/run scripts/*.sh
else
	echo "SKIPPED: the scripts, as shellcheck is not installed"
fi
