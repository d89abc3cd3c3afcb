#!/bin/sh
# Type-checks the shipped scripts and the tutorial's against the generated declarations, with the pinned TypeScript
# compiler. It is fetched into .cache the first time.
set -eu
cd "$(dirname "$0")/.."
version=7.0.2
home="$PWD/.cache/typescript-$version"

if [ ! -x "$home/node_modules/.bin/tsc" ]; then
	command -v npm >/dev/null || scripts/setup.sh npm
	mkdir -p "$home"
	npm install --silent --no-audit --no-fund --prefix "$home" "typescript@$version"
fi
ATELIER_TSC="$home/node_modules/.bin/tsc" go test -vet=off -count=1 -run TestScriptsFitTheDeclarations ./qa/scripttest
