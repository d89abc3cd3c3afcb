package validate

import (
	"strings"
	"testing"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/world"
)

func spawnProblems(t *testing.T, source []byte) (said string) {
	t.Helper()
	w, problems := world.Parse("test", source)
	if w == nil {
		t.Fatal(problems)
	}
	for _, problem := range CheckSpawns(w, loader.New("testdata")) {
		said += problem.Path + ": " + problem.Message
	}
	return said
}

func TestABuriedSpawnOrArrivalIsReported(t *testing.T) {
	const yard = `{"format": 1, "places": [{"id": "p", "spawn": {"position": SPAWN}, "objects": [
	 {"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [100, 1, 100]},
	 {"id": "house", "model": "house.glb"},
	 {"id": "wall", "shape": "box", "position": [20, 1, 0], "scale": [1, 2, 4]},
	 {"id": "arch", "shape": "arch", "position": [30, 1.7, 0], "scale": [2.8, 3.4, 0.6]},
	 {"id": "mist", "shape": "box", "position": [40, 1, 0], "body": "none", "gateway": {"place": "p", "arrival": {"position": ARRIVAL}}}]}]}`
	for spot, want := range map[string]string{
		"[0, -3, 20]": `is under "floor", with nothing to stand on; raise it to a height of 0.00`, "[20, 0, 0]": `is inside "wall"; move it clear`,
		"[0, -0.8, 20]": `is inside "floor"; move it clear`, "[0, 0, 0]": `is inside "house"; move it clear`,
		"[0, -0.1, 20]": "", "[0, 9, 20]": "", "[30, 0, 0]": "", "[40, 0, 0]": "", "[2, 0, 0]": "", "[0, 0, -3]": "", "[0, 2.7, -3]": "", "[0, 0, 7]": "", "[200, 0, 0]": "",
	} {
		got := spawnProblems(t, []byte(strings.NewReplacer("SPAWN", spot, "ARRIVAL", spot).Replace(yard)))
		if want != "" {
			want = "places.p.spawn: the spawn " + want + "places.p.objects.mist.gateway.arrival: the arrival " + want
		}
		if got != want {
			t.Errorf("at %s: got %q, want %q", spot, got, want)
		}
	}
}

func TestTheShippedSpawnsAreClear(t *testing.T) {
	for _, name := range assets.Templates() {
		source, _ := assets.Template(name)
		if got := spawnProblems(t, source); got != "" {
			t.Errorf("%s: %s", name, got)
		}
	}
}
