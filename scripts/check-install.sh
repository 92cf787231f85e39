#!/bin/sh
# Installs the last commit as a user would, from a git URL and from an archive,
# and tries each command far from any checkout, with Go and without.
set -eu
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM

fail() {
	echo "check-install: $*" >&2
	exit 1
}

without_go() {
	env -u GOROOT PATH="$scratch/empty" "$@"
}

try() {
	hotpath=$1
	cd "$(mktemp -d "$scratch/my folder.XXXXXX")"
	"$hotpath" --version

	"$hotpath" bench --run '^MazeStep$' --budget 1m
	for file in bench.txt benchstat.txt summary.json report.md report.html; do
		grep -q MazeStep "results/latest/$file" || fail "bench left no MazeStep in $file"
	done

	answer=$(echo '[[0,0,4,3]], 0, 0, 4, 1' | without_go "$hotpath" solve outline)
	[ "$answer" = 5 ] || fail "without Go, solve printed $answer and not 5"

	rm results/latest/report.html
	without_go "$hotpath" report results/latest >/dev/null
	grep -q MazeStep results/latest/report.html || fail "without Go, report wrote no report"

	status=0
	without_go "$hotpath" bench --run '^MazeStep$' 2>message || status=$?
	if [ $status != 2 ] || ! grep -q 'needs Go' message; then
		fail "without Go, bench ended with status $status and said: $(cat message)"
	fi
}

mkdir "$scratch/empty" "$scratch/archive"
git clone --quiet "file://$checkout" "$scratch/clone"
GOBIN=$scratch/installed go -C "$scratch/clone" install ./bench/cmd/hotpath
make -C "$scratch/clone" dist PLATFORMS="$(go env GOOS)/$(go env GOARCH)"
tar -xzf "$scratch"/clone/dist/*.tar.gz -C "$scratch/archive" --strip-components 1
rm -rf "$scratch/clone"

echo "== installed with go install"
try "$scratch/installed/hotpath"
echo "== unpacked from the archive"
try "$scratch/archive/hotpath"
echo "Both installations work."
