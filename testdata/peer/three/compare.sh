#!/bin/sh
# Draws one scene with three.js and with Atelier, in turn and on one driver, and saves both pictures.
# It needs Node 20 or newer. Dawn refuses Debian's lavapipe, so conda-forge's is installed with micromamba,
# unless VK_ICD_FILENAMES already names a driver.
set -eu
cd "$(dirname "$0")/../../.."
root=$PWD
atelier=${ATELIER:-$PWD/bin/atelier}
work=${PEER_DIR:-$PWD/.cache/peer}/three
frames=${FRAMES:-15}

need() {
	command -v "$1" >/dev/null || { echo "$1 is needed to compare with three.js" >&2; exit 3; }
}

need npm
mkdir -p "$work"
cp testdata/peer/three/*.mjs testdata/peer/three/package.json "$work"
if [ -z "${VK_ICD_FILENAMES:-}" ]; then
	if [ ! -d "$work/lavapipe" ]; then
		need micromamba
		micromamba create -y -q -p "$work/lavapipe" -c conda-forge mesa-lavapipe >&2
	fi
	VK_ICD_FILENAMES=$(echo "$work"/lavapipe/share/vulkan/icd.d/lvp_icd.*.json)
	export VK_ICD_FILENAMES
fi
cd "$work"
npm install --silent >&2
node world.mjs >field.world.json

ours() {
	"$atelier" bench frame field.world.json --json --frames "$frames" --msaa 1 --eye 0,70,95 --target 0,0,10 "$@"
}

three=$(node three.mjs field three.png "$frames")
redrawn=$(ours --redraw-shadows)
shipped=$(ours -o atelier.png)
rewire=$(node three.mjs rewire three-rewire.png "$frames")
rewire_ns=$(go test -C "$root" ./viewport/render -run '^$' -bench Rewire -benchtime "${frames}x" | awk '/^BenchmarkRewire/ {print $3}')

node - "$three" "$redrawn" "$shipped" "$rewire" "$rewire_ns" <<'END'
const [three, redrawn, shipped, rewire, rewireNs] = process.argv.slice(2).map(text => JSON.parse(text));
const row = (name, {medianMs}, note = '') => console.log(name.padEnd(30) + medianMs.toFixed(1).padStart(8) + ' ms' + note);
const gain = ({medianMs}, peer = three) => `  ${(peer.medianMs / medianMs).toFixed(1)}× as fast`;
console.log(`three.js on ${three.adapter}\nAtelier on ${shipped.adapter}`);
row('three.js, instanced', three);
row('Atelier, shadows redrawn', redrawn, gain(redrawn));
row('Atelier, as shipped', shipped, gain(shipped));
row('three.js, rewire to pixels', rewire);
const rewired = {medianMs: rewireNs / 1e6};
row('Atelier, rewire (the mean)', rewired, gain(rewired, rewire));
END
echo "The pictures are $work/three.png and $work/atelier.png"
