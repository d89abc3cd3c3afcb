#!/bin/sh
# Copies the built program, its libraries, licences, icon and desktop entry below a folder.
# Usage: install.sh FOLDER [COMMAND], where COMMAND is what the desktop entry runs.
set -eu
root=$1
command=${2:-atelier}
licences="$root/share/doc/atelier/licenses"

install -D -m 755 bin/atelier "$root/bin/atelier"
go run ./internal/nativelib/setup -libraries "$root/lib" -licences "$licences"
# Nine tenths of Jolt's file is debugging information.
for library in "$root"/lib/atelier-jolt-*/libJolt.so; do
	[ ! -f "$library" ] || strip --strip-unneeded "$library"
done
install -D -m 644 assets/icon.svg "$root/share/icons/hicolor/scalable/apps/atelier.svg"
install -D -m 644 -t "$root/share/doc/atelier" LICENSE README.md
cp -R docs "$root/share/doc/atelier/"

# A desktop entry unescapes twice: once as a string, once as a command line.
quoted=$(printf '%s' "$command" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
mkdir -p "$root/share/applications"
{
	cat packaging/atelier.desktop
	printf 'Exec="%s" %%f\n' "$quoted"
} >"$root/share/applications/atelier.desktop"

# keep NAME FILE... stores those of the files that exist as NAME's licence.
keep() {
	name=$1
	shift
	for file; do
		[ ! -f "$file" ] || install -D -m 644 -t "$licences/$name" "$file"
	done
}
keep go "$(go env GOROOT)/LICENSE"
go list -deps -tags "${TAGS:-}" -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/atelier | sort -u |
	while read -r module folder; do
		keep "$module" "$folder"/LICEN[CS]E* "$folder"/COPYING* "$folder"/NOTICE* "$folder"/theme/font/LICENSE* "$folder"/font/gofont/ttfs/README
	done
