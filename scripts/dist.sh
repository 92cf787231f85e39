#!/bin/sh
# Usage: scripts/dist.sh [OS/ARCH...]
# Builds dist/hotpath-VERSION-OS-ARCH.tar.gz for each platform, and their checksums.
set -eu
cd "$(dirname "$0")/.."

[ $# -gt 0 ] || set -- linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
version=${VERSION:-$(git describe --tags --always --dirty 2>/dev/null || echo devel)}

# The licences of the modules linked in ask to travel with the binary.
copy_licences() {
	go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./bench/cmd/hotpath | sort -u |
		while read -r module dir; do
			mkdir -p "$1/$module"
			find "$dir" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) \
				-exec cp {} "$1/$module" \;
		done
	chmod -R u+w "$1"
}

rm -f dist/hotpath-*.tar.gz dist/SHA256SUMS
for platform in "$@"; do
	export CGO_ENABLED=0 GOOS="${platform%/*}" GOARCH="${platform#*/}"
	name=hotpath-$version-$GOOS-$GOARCH
	mkdir -p "dist/$name"
	go build -trimpath -ldflags "-X main.release=$version" -o "dist/$name/" ./bench/cmd/hotpath
	cp -R README.md LICENSE docs "dist/$name"
	copy_licences "dist/$name/licenses"
	tar -czf "dist/$name.tar.gz" -C dist "$name"
	rm -rf "dist/$name"
	echo "dist/$name.tar.gz"
done

cd dist
if command -v sha256sum >/dev/null; then
	sha256sum -- hotpath-*.tar.gz >SHA256SUMS
else
	shasum -a 256 -- hotpath-*.tar.gz >SHA256SUMS
fi
