package edit_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/internal/worldtest"
	"github.com/atelier/atelier/world/surface"
)

const yard = worldtest.Place

func applied(t *testing.T, w *world.World, ops ...edit.Op) *world.World {
	t.Helper()
	next, err := edit.Apply(w, edit.New("", ops...))
	if err != nil {
		t.Fatal(err)
	}
	return next
}

func refused(t *testing.T, w *world.World, says string, ops ...edit.Op) {
	t.Helper()
	if _, err := edit.Apply(w, edit.New("", ops...)); err == nil || !strings.Contains(err.Error(), says) {
		t.Fatalf("want an error with %q, got %v", says, err)
	}
}

func object(w *world.World, id string) *world.Object { return w.Place(yard).Objects.Get(id) }

func grey(shade float64) *surface.Recipe {
	recipe, _ := surface.Parse("", []byte(worldtest.Recipe(shade)))
	return recipe
}

func wear(id, recipe string) edit.Op {
	return edit.Update(yard, id, func(o *world.Object) { o.Material.Graph = recipe })
}

func samePose(a, b mgl64.Mat4) bool {
	return a.ApproxFuncEqual(b, func(x, y float64) bool { return math.Abs(x-y) < 1e-6 })
}

func TestATransactionIsJudgedAsAWhole(t *testing.T) {
	w := worldtest.With(t, `{"id": "wall", "shape": "box"}`)
	before := worldtest.Bytes(t, w)
	refused(t, w, `no recipe "moss"`, edit.MoveBy(yard, world.Vec3{1, 0, 0}, "wall"), wear("wall", "moss"))
	mossy := applied(t, w, wear("wall", "moss"), edit.SetRecipe(yard, "moss", grey(0.5)))
	if worldtest.Bytes(t, w) != before || object(mossy, "wall").Material.Graph != "moss" {
		t.Fatal("the old world changed, or the new one did not")
	}
}

func TestARecipeInUseCanBeRenamedButNotDeleted(t *testing.T) {
	w := applied(t, worldtest.With(t, `{"id": "wall", "shape": "box"}`), edit.SetRecipe(yard, "moss", grey(0.5)), wear("wall", "moss"))
	refused(t, w, `still used by "wall"`, edit.DeleteRecipe(yard, "moss"))
	w = applied(t, w, edit.RenameRecipe(yard, "moss", "lichen"))
	if catalog := w.Place(yard).SurfaceGraphs; object(w, "wall").Material.Graph != "lichen" || len(catalog) != 1 {
		t.Fatal(worldtest.Bytes(t, w))
	}
	if id := edit.FreeRecipeID(w.Place(yard), "Lichen!"); id != "lichen-2" {
		t.Fatal(id)
	}
}

func TestSnappedMovesLeaveARoundNumber(t *testing.T) {
	w := worldtest.With(t, `{"id": "crate", "shape": "box"}`)
	for range 10 {
		w = applied(t, w, edit.MoveBy(yard, world.Vec3{0.1, 0, 0}, "crate"))
	}
	if saved := worldtest.Bytes(t, w); !strings.Contains(saved, `"position": [1, 0, 0]`) {
		t.Fatal(saved)
	}
}

const turnedParent = `{"id": "parent", "rotation": [0, 45, 0], "scale": [2, 1, 0.5]}, {"id": "child", "parent": "parent", "shape": "box"},
	{"id": "even", "position": [3, 1, 0], "rotation": [10, 20, 30], "scale": [-2, 2, 2]}, {"id": "loose", "shape": "box", "position": [1, 2, 3]}`

func TestMovingFollowsTheWorldsAxesUnderAnyParent(t *testing.T) {
	w := worldtest.With(t, turnedParent)
	want := mgl64.Translate3D(1, 0, 0).Mul4(w.Place(yard).WorldMatrix("child"))
	if got := applied(t, w, edit.MoveBy(yard, world.Vec3{1, 0, 0}, "child")).Place(yard).WorldMatrix("child"); !samePose(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestReparentingKeepsThePoseOrSaysWhyNot(t *testing.T) {
	w := worldtest.With(t, turnedParent)
	for _, op := range []edit.Op{edit.Reparent(yard, "even", "loose"), edit.Group(yard, "both", "loose", "even")} {
		next := applied(t, w, op)
		if object(next, "loose").Parent == "" || !samePose(next.Place(yard).WorldMatrix("loose"), w.Place(yard).WorldMatrix("loose")) {
			t.Fatal(worldtest.Bytes(t, next))
		}
	}
	refused(t, w, "shears", edit.Reparent(yard, "parent", "loose"))
	refused(t, w, "inside itself", edit.Reparent(yard, "child", "parent"))
}

func TestUngroupingUndoesGrouping(t *testing.T) {
	w := worldtest.With(t, `{"id": "a", "shape": "box", "position": [1, 0, 0]}, {"id": "b", "shape": "box", "position": [4, 0, 0.3]}`)
	if next := applied(t, w, edit.Group(yard, "both", "a", "b"), edit.Ungroup(yard, "both")); !edit.Equal(w, next) {
		t.Fatal(worldtest.Bytes(t, next))
	}
}

func TestAligningLinesUpOneSide(t *testing.T) {
	w := worldtest.With(t, `{"id": "a", "shape": "box"}, {"id": "b", "shape": "box", "position": [4, 5, 0], "scale": [1, 3, 1]}`)
	if got := object(applied(t, w, edit.Align(yard, 1, edit.Lowest, nil, "a", "b")), "b").Position; got != (world.Vec3{4, 1, 0}) {
		t.Fatal(got)
	}
}

const lockedDoor = `{"id": "key", "shape": "sphere", "pickup": {"sets": "found"}},
	{"id": "door", "shape": "box", "door": {"key": "key", "flag": "found"}}, {"id": "knob", "parent": "door", "shape": "sphere"}`

func TestACopiedKeyOpensOnlyTheCopiedDoor(t *testing.T) {
	w := worldtest.With(t, lockedDoor)
	duplicate, duplicated, err := edit.Duplicate(w, yard, "key", "door")
	if err != nil {
		t.Fatal(err)
	}
	clipboard, _ := edit.Copy(w, yard, "key", "door")
	paste, pasted, err := edit.Paste(clipboard, yard, world.Vec3{})
	if err != nil {
		t.Fatal(err)
	}
	w = applied(t, w, duplicate, paste)
	var flags []string
	for _, pair := range [][]string{{"key", "door"}, duplicated, pasted} {
		key, door := object(w, pair[0]), object(w, pair[1])
		knobs := slices.Collect(w.Place(yard).Objects.Children(door.ID))
		if door.Door.Key != key.ID || door.Door.Flag != key.Pickup.Sets || slices.Contains(flags, door.Door.Flag) || len(knobs) != 1 {
			t.Fatal(worldtest.Bytes(t, w))
		}
		flags = append(flags, door.Door.Flag)
	}
}

func TestAPasteOverBudgetSaysByHowMuch(t *testing.T) {
	var lamps, ids []string
	for i := range 5 {
		ids = append(ids, fmt.Sprint("lamp", i))
		lamps = append(lamps, fmt.Sprintf(`{"id": %q, "light": {}}`, ids[i]))
	}
	w := worldtest.With(t, strings.Join(lamps, ","))
	clipboard, _ := edit.Copy(w, yard, ids...)
	paste, _, _ := edit.Paste(clipboard, yard, world.Vec3{})
	refused(t, w, "10 lights are 2 over", paste)
	if _, _, err := edit.Paste([]byte("a shopping list"), yard, world.Vec3{}); err == nil {
		t.Fatal("text was pasted")
	}
}

func TestPastedRecipesNeverReplaceThePlacesOwn(t *testing.T) {
	wall := worldtest.With(t, `{"id": "wall", "shape": "box"}`)
	source := applied(t, wall, edit.SetRecipe(yard, "moss", grey(0.25)), edit.SetRecipe(yard, "unused", grey(1)), wear("wall", "moss"))
	clipboard, _ := edit.Copy(source, yard, "wall")
	w := applied(t, wall, edit.SetRecipe(yard, "moss", grey(0.75)))
	for range 2 {
		paste, roots, _ := edit.Paste(clipboard, yard, world.Vec3{})
		w = applied(t, w, paste)
		catalog := w.Place(yard).SurfaceGraphs
		if object(w, roots[0]).Material.Graph != "moss-2" || len(catalog) != 2 || !catalog["moss"].Equal(grey(0.75)) || !catalog["moss-2"].Equal(grey(0.25)) {
			t.Fatal(worldtest.Bytes(t, w))
		}
	}
}

func TestDeletingLeavesNoLooseEnds(t *testing.T) {
	w := applied(t, worldtest.With(t, lockedDoor), edit.AddPlace(world.NewPlace("cellar")),
		edit.Update(yard, "knob", func(o *world.Object) { o.Gateway = &world.Gateway{Place: "cellar"} }), edit.RenamePlace("cellar", "vault"))
	if object(w, "knob").Gateway.Place != "vault" {
		t.Fatal("the gateway did not follow the renaming")
	}
	if next := applied(t, w, edit.DeletePlace("vault")); object(next, "knob").Gateway != nil {
		t.Fatal("the gateway outlived its place")
	}
	if next := applied(t, w, edit.Delete(yard, "key")); object(next, "door").Door.Key != "" {
		t.Fatal("the door still needs a deleted key")
	}
	if next := applied(t, w, edit.Delete(yard, "door")); object(next, "knob") != nil {
		t.Fatal("the child outlived its parent")
	}
	refused(t, w, "at least one place", edit.DeletePlace("vault"), edit.DeletePlace(yard))
}
