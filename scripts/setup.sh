#!/bin/sh
# Installs what building and running Atelier needs. "test" adds what the window tests need, "godot" that peer,
# and "npm" what fetches the TypeScript compiler.
set -eu
cd "$(dirname "$0")/.."

packages="gcc g++ binutils libc6-dev pkg-config ca-certificates libchipmunk-dev librecast-dev libstb0 libdraco-dev libmeshoptimizer-dev libvulkan1 mesa-vulkan-drivers"
case " ${TAGS:-} " in
*nogui*) ;;
*) packages="$packages libgl1-mesa-dev libgl1-mesa-dri xorg-dev libxkbcommon-dev" ;;
esac
case ${1:-} in
test) packages="$packages xvfb xdotool openbox x11-apps x11-xkb-utils" ;;
godot) packages="$packages godot3-server" ;;
npm) packages="$packages npm" ;;
esac

install_packages() {
	missing=
	for package in $packages; do
		dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
	done
	[ -n "$missing" ] || return 0
	sudo=
	if [ "$(id -u)" != 0 ]; then
		sudo=sudo
		if ! command -v sudo >/dev/null; then
			echo "These packages are missing. As root, run: apt-get install$missing" >&2
			exit 3
		fi
	fi
	echo "Installing$missing" >&2
	$sudo apt-get update -qq
	# shellcheck disable=SC2086 # one word per package
	$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
}

if ! command -v go >/dev/null; then
	echo "Go 1.26 or newer is needed: see https://go.dev/doc/install" >&2
	exit 3
fi
if command -v apt-get >/dev/null; then
	install_packages
else
	echo "This is not Debian or Ubuntu. Install your system's equivalents of: $packages" >&2
fi

go run ./internal/nativelib/setup
