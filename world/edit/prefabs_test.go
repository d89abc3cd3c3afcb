package edit_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/internal/worldtest"
	"github.com/atelier/atelier/world/surface"
)

var red, blue = world.Color{255, 0, 0}, world.Color{0, 0, 255}

const worn = `{"format": 2, "nodes": [{"id": "wear", "op": "parameter", "value": 0.5, "min": 0, "max": 1},
	{"id": "grey", "op": "constant", "value": [0.2, 0.2, 0.2]}], "outputs": {"color": "grey", "roughness": "wear", "metalness": "wear", "emission": "grey"}}`

// lamps has four lamps of its own, and a street of one more.
func lamps(t *testing.T) *world.World {
	t.Helper()
	return worldtest.Parse(t, []byte(`{"format": 1, "prefabs": {
		"lamp": {"surfaceGraphs": {"iron": `+worn+`}, "objects": [{"id": "pole", "shape": "cylinder", "material": {"graph": "iron", "parameters": {"wear": 0.1}}},
			{"id": "bulb", "shape": "sphere", "position": [0, 1, 0], "pickup": {}}]},
		"street": {"objects": [{"id": "lamp", "prefab": "lamp", "position": [0, 0, 5]}]}},
		"places": [{"id": "yard", "objects": [{"id": "a", "prefab": "lamp"}, {"id": "b", "prefab": "lamp", "position": [3, 0, 0], "rotation": [0, 90, 0]},
			{"id": "c", "prefab": "lamp"}, {"id": "d", "prefab": "lamp"}, {"id": "lane", "prefab": "street"},
			{"id": "gate", "shape": "box", "door": {"key": "a/bulb"}}]}]}`))
}

// through applies operations in a view, and checks that the step undoes and redoes from a file.
func through(t *testing.T, w *world.World, view edit.View, ops ...edit.Op) *world.World {
	t.Helper()
	view.Place = yard
	return reversibly(t, w, view.Transaction(edit.New("", ops...)).Ops...)
}

func reversibly(t *testing.T, w *world.World, ops ...edit.Op) *world.World {
	t.Helper()
	before := worldtest.Bytes(t, w)
	next := applied(t, w, ops...)
	reopened := worldtest.Parse(t, []byte(worldtest.Bytes(t, next)))
	if !edit.Equal(applied(t, reopened, viaFile(t, next, w).Op()), w) || !edit.Equal(applied(t, w, viaFile(t, w, next).Op()), reopened) {
		t.Error("the step does not undo or redo from a file")
	}
	if worldtest.Bytes(t, w) != before {
		t.Error("the earlier world has changed")
	}
	return next
}

func open(ids ...string) edit.View { return edit.View{Place: yard, Open: ids} }
func inside(id string) edit.View   { return edit.View{Place: yard, Inside: id} }

func find(w *world.World, id string) *world.Object { return w.Find(w.Place(yard), id) }

func paint(id string, color world.Color) edit.Op {
	return edit.Update(yard, id, func(o *world.Object) { o.Material.Color = color })
}

func wantOverrides(t *testing.T, o *world.Object, want string) {
	t.Helper()
	if got, err := jsonfile.Compact(o.Overrides); string(got) != want {
		t.Errorf("%s overrides %s, want %s: %v", o.ID, got, want, err)
	}
}

func TestEveryInstanceFollowsItsPrefab(t *testing.T) {
	shade := world.NewObject("shade")
	shade.Shape, shade.Position = world.Cone, world.Vec3{3, 2, -1}
	w := through(t, lamps(t), inside("b"), paint("b/bulb", red), edit.Put(yard, shade), edit.Delete(yard, "b/pole"))
	for _, id := range []string{"a", "b", "d", "lane/lamp"} {
		if find(w, id+"/bulb").Material.Color != red || find(w, id+"/pole") != nil || find(w, id+"/shade").Position != (world.Vec3{1, 2, 0}) {
			t.Errorf("%s has not followed", id)
		}
	}
	if object(w, "shade") != nil || object(w, "gate").Door.Key != "a/bulb" {
		t.Error("the new part is in the place too, or the link is lost")
	}
	if w.Prefabs["lamp"].SurfaceGraphs["iron"] != nil || w.Place(yard).Recipe("iron") == nil {
		t.Error("the recipe that the prefab no longer uses should have gone to the place")
	}
	w = through(t, w, inside("lane/lamp"), edit.MoveBy(yard, world.Vec3{0, 1, 0}, "lane/lamp/bulb"))
	if find(w, "a/bulb").Position[1] != 2 {
		t.Error("an edit through a nested instance has not reached the others")
	}
	w = through(t, w, inside("lane"), paint("lane/lamp/bulb", blue))
	wantOverrides(t, w.Prefabs["street"].Objects.Get("lamp"), `{"bulb":{"material":{"color":"#0000ff"}}}`)
}

func TestAnOverrideStaysOnItsInstanceAlone(t *testing.T) {
	w := through(t, lamps(t), open("c"), paint("c/bulb", red))
	w = through(t, w, inside("a"), edit.Update(yard, "a/bulb", func(o *world.Object) { o.Name, o.Material.Color, o.Material.Glow = "Globe", blue, 4 }),
		edit.UpdatePlace(yard, func(p *world.Place) { p.Objects = p.Objects.WithAfter("a", p.Objects.Get("a/bulb")) }))
	if w.Prefabs["lamp"].Objects.Previous("pole") != "bulb" {
		t.Error("the parts were not reordered")
	}
	for id, want := range map[string]world.Color{"a": blue, "b": blue, "c": red, "d": blue} {
		if o := find(w, id+"/bulb"); o.Material.Color != want || o.Material.Glow != 4 || o.Name != "Globe" {
			t.Errorf("%s has %+v", id, o)
		}
	}
	gone := through(t, w, inside("a"), edit.Delete(yard, "a/bulb"))
	wantOverrides(t, object(gone, "c"), `{"bulb":{"material":{"color":"#ff0000"}}}`)
	wantOverrides(t, object(reversibly(t, gone, open().Revert("c/bulb")), "c"), `{}`)
	wantOverrides(t, object(through(t, w, open("c"), paint("c/bulb", blue)), "c"), `{}`)
	if find(through(t, w, inside("c"), paint("c/bulb", world.Color{1, 1, 1})), "c/bulb").Material.Color != (world.Color{1, 1, 1}) {
		t.Error("an override hides the edit that was made through its own instance")
	}
}

func TestAnOverrideIsRevertedOrAppliedFieldByField(t *testing.T) {
	w := through(t, lamps(t), open("c", "lane"), paint("c/bulb", red), paint("lane/lamp/bulb", blue), edit.MoveBy(yard, world.Vec3{1, 0, 0}, "c/bulb"))
	wantOverrides(t, object(reversibly(t, w, open().Revert("c/bulb", "material", "color")), "c"), `{"bulb":{"position":[1,1,0]}}`)
	w = reversibly(t, w, open().Promote("c/bulb", "material"), open().Promote("lane/lamp/bulb"))
	wantOverrides(t, object(w, "c"), `{"bulb":{"position":[1,1,0]}}`)
	wantOverrides(t, object(w, "lane"), `{}`)
	if o := find(w, "d/bulb"); o.Material.Color != red || o.Position[0] != 0 || find(w, "lane/lamp/bulb").Material.Color != blue {
		t.Errorf("got %+v", o)
	}
}

func TestWhatAnInstanceCannotHoldIsRefused(t *testing.T) {
	street, _ := edit.AddInstance(yard, "street", world.Vec3{})
	joint := func(o *world.Object) { o.Joint = &world.Joint{Kind: world.Ball, To: "gate", Axis: world.Vec3{0, 1, 0}} }
	for _, c := range []struct {
		view edit.View
		op   edit.Op
		says string
	}{
		{open("b"), edit.Delete(yard, "b/pole"), `"pole" is a part of the prefab "lamp", and cannot be removed`},
		{open("b"), edit.Reparent(yard, "", "b/pole"), "cannot be moved out"},
		{inside("b"), edit.Reparent(yard, "gate", "b/pole"), "cannot be moved out"},
		{open("lane"), edit.Unpack(yard, "lane/lamp"), "cannot be unpacked"},
		{open("b"), edit.Update(yard, "b/pole", func(o *world.Object) { o.Scale[0] = 0 }), "a scale cannot be 0"},
		{open("b"), edit.Update(yard, "b/pole", func(o *world.Object) { o.Mass = 0 }), "overrides.pole.mass"},
		{open("a"), edit.Update(yard, "a/bulb", func(o *world.Object) { o.Pickup = nil }), `still needs "a/bulb"`},
		{inside("b"), street, "(lamp → street → lamp)"},
		{inside("b"), edit.Update(yard, "b/pole", joint), "only to its other parts"},
	} {
		if _, err := edit.Apply(lamps(t), c.view.Transaction(edit.New("", c.op))); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("got %v, want %s", err, c.says)
		}
	}
}

func TestACopyOpensOnlyItsOwnDoor(t *testing.T) {
	w := lamps(t)
	op, roots, err := edit.Duplicate(open("a").Of(w), yard, "a", "gate")
	if err != nil {
		t.Fatal(err)
	}
	w = through(t, w, open("a"), op)
	if object(w, roots[1]).Door.Key != roots[0]+"/bulb" || object(w, "gate").Door.Key != "a/bulb" || w.Place(yard).Objects.Len() != 8 {
		t.Error(worldtest.Bytes(t, w))
	}
	if object(through(t, w, open("a"), edit.Delete(yard, "a")), "gate").Door.Key != "" ||
		object(through(t, w, inside("d"), edit.Delete(yard, "d/bulb")), "gate").Door.Key != "" {
		t.Error("a door whose key has gone is still locked")
	}
}

func TestPartsAreDuplicatedGroupedAndNestedLikeAnyObjects(t *testing.T) {
	w := lamps(t)
	duplicate, roots, _ := edit.Duplicate(inside("b").Of(w), yard, "b/bulb")
	if outside := through(t, w, open("b"), duplicate); object(outside, roots[0]).Parent != "b" || outside.Prefabs["lamp"] != w.Prefabs["lamp"] {
		t.Error("outside the prefab, a part's copy should be a child of the instance")
	}
	w = through(t, w, inside("b"), duplicate, edit.Group(yard, "head", "b/bulb", roots[0]), edit.Reparent(yard, "b/pole", "gate"))
	if find(w, "d/bulb").Parent != "d/head" || find(w, "d/"+roots[0]).Parent != "d/head" || find(w, "d/gate").Parent != "d/pole" || object(w, "gate") != nil {
		t.Fatal(worldtest.Bytes(t, w))
	}
	nest, instance, _ := edit.MakePrefab(inside("b").Of(w), yard, "post", "b/pole")
	w = through(t, w, inside("b"), nest)
	if o := find(w, "d/"+instance+"/pole"); o == nil || w.Prefabs["post"].SurfaceGraphs[o.Material.Graph] == nil || len(w.Place(yard).SurfaceGraphs) > 0 {
		t.Fatal(worldtest.Bytes(t, w))
	}
	w = through(t, w, inside("b"), edit.Unpack(yard, "b/"+instance))
	if lamp := w.Prefabs["lamp"]; lamp.Objects.Len() != 6 || len(lamp.Objects.Named(world.PrefabRef)) > 0 || lamp.SurfaceGraphs["iron"] == nil {
		t.Fatal(worldtest.Bytes(t, w))
	}
}

func TestMakingAndUnpackingAPrefabKeepPosesLooksAndLinks(t *testing.T) {
	w := worldtest.Parse(t, worldtest.Text(`"surfaceGraphs": {"iron": `+worn+`}, "objects": [{"id": "wall", "shape": "box"},
		{"id": "key", "shape": "sphere", "position": [4, 2, 0], "rotation": [0, 30, 0], "pickup": {}, "material": {"graph": "iron"}},
		{"id": "lid", "shape": "box", "position": [6, 1, 0], "door": {"key": "key"}},
		{"id": "sign", "parent": "lid", "shape": "box", "body": "dynamic", "joint": {"to": "wall"}}, {"id": "gate", "door": {"key": "key"}}]`))
	op, id, err := edit.MakePrefab(w, yard, "chest", "key", "lid")
	if err != nil {
		t.Fatal(err)
	}
	made := reversibly(t, w, op)
	if object(made, "gate").Door.Key != id+"/key" || find(made, id+"/lid").Door.Key != id+"/key" || find(made, id+"/sign").Joint.To != "wall" ||
		object(made, id).Position[1] != 0.5 || len(made.Place(yard).SurfaceGraphs) > 0 {
		t.Fatal(worldtest.Bytes(t, made))
	}
	unpacked, named := reversibly(t, made, edit.Unpack(yard, id)).Place(yard), map[string]*world.Object{}
	for o := range unpacked.Objects.All() {
		if named[o.Label()] = o; o.ID != id && !samePose(unpacked.WorldMatrix(o.ID), w.Place(yard).WorldMatrix(o.Label())) {
			t.Errorf("%s has moved", o.Label())
		}
	}
	if key := named["key"]; named["gate"].Door.Key != key.ID || named["lid"].Door.Key != key.ID || named["sign"].Joint.To != "wall" || unpacked.Recipe(key.Material.Graph) == nil {
		t.Error("a link or the recipe is lost")
	}
}

func TestWhatNamesAPrefabFollowsItsRenamingOrDeletion(t *testing.T) {
	w := through(t, lamps(t), open("lane"), paint("lane/lamp/bulb", red), edit.Update(yard, "gate", func(o *world.Object) { o.Door.Key = "lane/lamp/bulb" }))
	if renamed := reversibly(t, w, edit.RenamePrefab("lamp", "torch")); find(renamed, "lane/lamp").Prefab != "torch" || find(renamed, "a/bulb") == nil {
		t.Error("an instance has not followed")
	}
	if deleted := reversibly(t, w, edit.DeletePrefab("lamp")); deleted.Place(yard).Objects.Len() != 2 || object(deleted, "gate").Door.Key != "" {
		t.Error(worldtest.Bytes(t, deleted))
	}
	w = reversibly(t, w, edit.UnpackAll("lamp"), edit.DeletePrefab("lamp"))
	if key := find(w, object(w, "gate").Door.Key); key == nil || key.Material.Color != red || w.Place(yard).Objects.Len() != 14 {
		t.Error(worldtest.Bytes(t, w))
	}
}

func TestARecipeChangesInThePrefabsThatBringIt(t *testing.T) {
	wearOut := func(o *world.Object) { o.Material.Parameters["wear"] = surface.Number(0.9) }
	start := through(t, lamps(t), open("c"), edit.Update(yard, "c/pole", wearOut), edit.Update(yard, "gate", func(o *world.Object) { o.Material.Graph = "iron" }))
	rusted, _ := surface.Parse("", []byte(strings.ReplaceAll(worn, `"wear"`, `"rust"`)))
	for _, view := range []edit.View{open(), open("c"), inside("a")} {
		w := through(t, start, view, edit.RenameParameters(yard, "iron", edit.Renames{"wear": "rust"}), edit.SetRecipe(yard, "iron", rusted), edit.RenameRecipe(yard, "iron", "steel"))
		if !w.Prefabs["lamp"].SurfaceGraphs["steel"].Equal(rusted) || !slices.Equal(slices.Collect(maps.Keys(w.Place(yard).SurfaceGraphs)), []string{"steel"}) {
			t.Fatal(worldtest.Bytes(t, w))
		}
		wantOverrides(t, object(w, "c"), `{"pole":{"material":{"parameters":{"rust":0.9}}}}`)
		if m := find(w, "d/pole").Material; m.Graph != "steel" || !fields.Equal(m.Parameters, map[string]surface.Value{"rust": surface.Number(0.1)}) {
			t.Errorf("got %+v", m)
		}
	}
}

func TestPastingBringsPrefabsAndClobbersNone(t *testing.T) {
	copied, err := edit.Copy(lamps(t), yard, "lane")
	if err != nil {
		t.Fatal(err)
	}
	w := worldtest.Parse(t, []byte(`{"format": 1, "prefabs": {"lamp": {"objects": [{"id": "candle"}]}}, "places": [{"id": "yard"}]}`))
	for range 2 {
		op, roots, err := edit.Paste(copied, yard, world.Vec3{})
		if err != nil {
			t.Fatal(err)
		}
		w = reversibly(t, w, op)
		if got := fmt.Sprint(w.PrefabIDs()); got != "[lamp lamp-2 street]" || find(w, roots[0]+"/lamp/bulb") == nil || w.Prefabs["lamp"].Objects.Get("candle") == nil {
			t.Fatal(worldtest.Bytes(t, w))
		}
	}
	part, err := edit.Copy(open("b").Of(lamps(t)), yard, "b/pole")
	op, roots, pasteErr := edit.Paste(part, yard, world.Vec3{})
	if err != nil || pasteErr != nil {
		t.Fatal(err, pasteErr)
	}
	if w = applied(t, w, op); object(w, roots[0]).Label() != "pole" || w.Place(yard).Recipe("iron") == nil {
		t.Error(worldtest.Bytes(t, w))
	}
}
