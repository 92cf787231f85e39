#!/bin/sh
# Replaces the committed run in results/reference and profiles/reference, and
# writes the README's headline figures from it. Arguments go to hotpath bench.
set -eu
cd "$(dirname "$0")/.."

go build -o bin/ ./bench/cmd/hotpath
bin/hotpath bench --name reference --force "$@"
rm -f results/reference/.gitignore profiles/reference/.gitignore
go run ./bench/internal/report/readme
