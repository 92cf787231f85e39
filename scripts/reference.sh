#!/bin/sh
# Replaces the committed run in results/reference and profiles/reference, and
# writes the README's results from it. Arguments go to hotpath bench.
set -eu
cd "$(dirname "$0")/.."

new=bin/reference
go build -o bin/ ./bench/cmd/hotpath
bin/hotpath bench --out "$new" --name reference --force "$@"

# Only these are committed: `make reference-pages` writes the rest from them.
find "$new" -type f ! -name '*.gz' ! -name report.md ! -name '*.svg' -exec rm {} +
find "$new" -depth -type d -empty -exec rmdir {} \;
for folder in results profiles; do
	rm -rf "${folder:?}/reference"
	mkdir -p "$folder"
	mv "$new/$folder/reference" "$folder/"
done
rm -r "$new"
go run ./bench/internal/report/readme
