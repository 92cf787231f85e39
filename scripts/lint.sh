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
	shellcheck .ci/run scripts/*.sh .github/actions/*/*.sh
else
	echo "SKIPPED: the scripts, as shellcheck is not installed"
fi

# The workflow in the docs is given the action's own folder, so that its inputs are checked too.
echo "actionlint"
actionlint="go run github.com/rhysd/actionlint/cmd/actionlint@v1.7.12"
$actionlint
sed -n '/^on:/,/^$/{/^```/d;s|OWNER/hotpath\(.*\)@main|.\1|;p;}' docs/ci-gate.md | $actionlint -stdin-filename .github/workflows/ci.yml -
