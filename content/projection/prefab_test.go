package projection_test

import (
	"fmt"
	"testing"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// lampWorld has instances "0", "1" and so on of a prefab with four parts. Every tenth overrides its bulb.
func lampWorld(t testing.TB, count int) *world.World {
	t.Helper()
	text := []byte(`{"format": 1, "prefabs": {"lamp": {"objects": [{"id": "base", "shape": "box"}, {"id": "pole", "shape": "cylinder"},
		{"id": "arm", "shape": "box"}, {"id": "bulb", "shape": "sphere", "position": [0, 1, 0]}]}},
		"places": [{"id": "yard", "budget": "extended", "objects": [{"id": "floor", "shape": "plane"}`)
	for i := range count {
		text = fmt.Appendf(text, `, {"id": "%d", "prefab": "lamp", "position": [%d, 0, %d]`, i, i%32, i/32)
		if i%10 == 0 {
			text = append(text, `, "overrides": {"bulb": {"material": {"opacity": 0.5}}}`...)
		}
		text = append(text, '}')
	}
	w, problems := world.Parse("", append(text, "]}]}"...))
	if w == nil {
		t.Fatal(problems)
	}
	return w
}

// prefabEditor applies edits to the lamp's prefab as the editor does: through an instance, into the history, and on to the scene.
type prefabEditor struct {
	testing.TB
	history   *edit.History
	projector *projection.Projector
}

func (e *prefabEditor) apply(ops ...edit.Op) *presentation.Scene {
	var err error
	if e.history, err = e.history.Apply(edit.View{Place: "yard", Inside: "1"}.Transaction(edit.New("", ops...))); err != nil {
		e.Fatal(err)
	}
	scene, err := e.projector.Project(projection.Input{World: e.history.World()})
	if err != nil {
		e.Fatal(err)
	}
	return scene
}

func TestChangingAPrefabRedrawsOnlyThatPartOfEachInstance(t *testing.T) {
	e := prefabEditor{t, edit.NewHistory(lampWorld(t, 3)), projection.New(nil)}
	before := e.apply()
	after := e.apply(edit.MoveBy("yard", world.Vec3{0, 1, 0}, "1/bulb"))
	for _, id := range []string{"0", "1", "2"} {
		if bulb := after.Object(id + "/bulb"); bulb.Matrix[13] != 2 || bulb.Owner != id+"/bulb" || (bulb.Material.Opacity == 0.5) != (id == "0") {
			t.Errorf("got %+v", bulb)
		}
		if after.Object(id+"/pole") != before.Object(id+"/pole") {
			t.Errorf("the pole of %s was drawn again", id)
		}
	}
}

func BenchmarkChangeAPrefabOf1000Instances(b *testing.B) {
	shade := world.NewObject("shade")
	shade.Shape = world.Cone
	parts := []string{"1/base", "1/pole", "1/arm", "1/bulb"}
	for _, c := range []struct {
		name string
		ops  [2]edit.Op
	}{
		{"Restyle", [2]edit.Op{
			edit.Update("yard", "1/bulb", func(o *world.Object) { o.Material.Color[0] = 0 }),
			edit.Update("yard", "1/bulb", func(o *world.Object) { o.Material.Color[0] = 1 }),
		}},
		{"MovePart", [2]edit.Op{edit.MoveBy("yard", world.Vec3{0, 1, 0}, "1/bulb"), edit.MoveBy("yard", world.Vec3{0, -1, 0}, "1/bulb")}},
		{"AddAndRemovePart", [2]edit.Op{edit.Put("yard", shade), edit.Delete("yard", "1/shade")}},
		{"MoveAllParts", [2]edit.Op{edit.MoveBy("yard", world.Vec3{0, 1, 0}, parts...), edit.MoveBy("yard", world.Vec3{0, -1, 0}, parts...)}},
	} {
		b.Run(c.name, func(b *testing.B) {
			e := prefabEditor{b, edit.NewHistory(lampWorld(b, 1000)), projection.New(nil)}
			e.apply()
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				e.apply(c.ops[i%2])
			}
		})
	}
}
