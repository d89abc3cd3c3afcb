#!/bin/sh
# Plays the same worlds with Godot and with Atelier, in turn, and prints the mean time of a tick in each.
# SCENES chooses among "boxes", 1,000 falling boxes, and "scripts", 1,000 objects that a script moves.
set -eu
cd "$(dirname "$0")/../../.."
atelier=${ATELIER:-$PWD/bin/atelier}
work=${PEER_DIR:-$PWD/.cache/peer}/godot
export TICKS="${TICKS:-300}" LC_ALL=C

command -v godot3-server >/dev/null || { echo "godot3-server is needed to compare with Godot" >&2; exit 3; }
mkdir -p "$work"
cp testdata/peer/godot/* "$work"
cd "$work"

echo "Godot $(godot3-server --version), $TICKS ticks"
for scene in ${SCENES:-boxes scripts}; do
	case $scene in
	boxes | scripts) ;;
	*) echo "There is no scene $scene: choose boxes or scripts" >&2; exit 2 ;;
	esac
	export WORLD="$PWD/$scene.world.json"
	awk -v scene="$scene" -f world.awk >"$WORLD"
	godot3-server --path . --fixed-fps 30 -s play.gd >godot.log 2>&1 || true
	theirs=$(sed -n 's/^mean //p' godot.log)
	[ -n "$theirs" ] || { cat godot.log >&2; exit 1; }
	printf '%-20s%8.2f ms\n' "Godot, $scene" "$theirs"
	report=$("$atelier" bench tick "$WORLD" --json --ticks "$TICKS")
	ours=$(echo "$report" | sed -n 's/.*"meanMs": *\([^,]*\),.*/\1/p')
	awk -v name="Atelier, $scene" -v ours="$ours" -v theirs="$theirs" \
		'BEGIN { printf "%-20s%8.2f ms  %.2f of Godot\047s time\n", name, ours, ours / theirs }'
done
