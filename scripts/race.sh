#!/bin/sh
# Tests the given packages under the race detector. Its reports go to files, since a race in a worker process
# fails no test.
set -eu
reports=$(mktemp -d)
trap 'rm -rf "$reports"' EXIT
status=0
GORACE="log_path=$reports/race atexit_sleep_ms=0" go test -race -vet=off -timeout 15m "$@" || status=$?
for report in "$reports"/race.*; do
	[ -f "$report" ] || continue
	cat "$report" >&2
	status=1
done
exit $status
