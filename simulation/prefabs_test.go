package simulation

import (
	"os"
	"strings"
	"testing"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func TestSpawnedInstancesHaveTheirPartsAndOutliveTheirPrefab(t *testing.T) {
	assets := loader.New("testdata/conformance")
	content := must(kernel.Load(must(os.ReadFile("testdata/conformance/prefabs.world.json"))(t), assets))(t)
	without := must(edit.Apply(content.World, edit.New("", edit.DeletePrefab("sign"))))(t)
	g, _ := conform(t, trial{content: content, assemble: assemble, ticks: 30, edits: map[state.Tick]*kernel.Content{6: must(content.Edited(without, assets))(t)}})
	g.want("no parked script", len(g.Scripts().Parked) == 0)
	g.want("the destroyed part gone", g.World().Places[0].Objects.Get("~1/sign/post") == nil)
	g.wantNear("the height of the board whose joint was overridden", g.at("~2/board")[1], 0.5, 0.1)
	scene := must(projection.New(assets).Project(projection.Input{World: g.World(), State: g.View().State()}))(t)
	g.want("the board drawn with its recipe", scene.Object("~1/sign/board").Material.Recipe == "paint")
}

func TestASpawnThatCannotBeExpandedParksItsScript(t *testing.T) {
	for prefab, says := range map[string]string{"nothing": `no prefab "nothing"`, "loop": "loop → loop", "lamp": "limit of 8"} {
		source := strings.Replace(yard(actor("a", "")), `"places"`, `"prefabs": {"loop": {"objects": [{"id": "a", "prefab": "loop"}]},
			"lamp": {"objects": [{"id": "bulb", "light": {}}]}}, "places"`, 1)
		g := start(t, scripted(t, source, texts{"a.ts": `export function update(api) { api.spawn({prefab: "` + prefab + `"}) }`}), Start{})
		g.hold(still, 10)
		if parked := g.Scripts().Parked; len(parked) != 1 || !strings.Contains(parked[0].Message, says) {
			t.Errorf("got %v, want %q", parked, says)
		}
	}
}

func TestTheContentsHashCoversPrefabs(t *testing.T) {
	const source = `{"format": 1, "prefabs": {"wall": {"objects": [{"id": "a", "shape": "box"}]}}, "places": [{"id": "yard"}]}`
	content := load(t, source)
	moved := strings.Replace(source, `"box"`, `"box", "position": [1, 0, 0]`, 1)
	part := *content.World.Prefabs["wall"].Objects.Get("a")
	part.Position[0] = 1
	edited := must(content.Edited(content.World.WithPrefab("wall", &world.Prefab{Objects: world.NewObjects(&part)}), nil))(t)
	if got := must(edited.Identity())(t); got == must(content.Identity())(t) || got != must(load(t, moved).Identity())(t) {
		t.Error("an edited prefab should hash as the same file does, and unlike the old one")
	}
}
