#!/bin/sh
# Runs the pinned golangci-lint, fetching it into .cache the first time.
set -eu
cd "$(dirname "$0")/.."
version=2.12.2
home="$PWD/.cache/golangci-lint-$version"
# Cached findings carry absolute paths, so a cache shared with another checkout reports that one's files.
export GOLANGCI_LINT_CACHE="$PWD/.cache/lint"

if [ ! -x "$home/bin/golangci-lint" ]; then
	if command -v micromamba >/dev/null; then
		micromamba create --yes --quiet --prefix "$home" --override-channels --channel conda-forge "golangci-lint=$version"
	else
		GOBIN="$home/bin" go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
	fi
fi
"$home/bin/golangci-lint" run ./...
"$home/bin/golangci-lint" run --build-tags nogui ./cmd/...
