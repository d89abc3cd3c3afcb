package edit_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/surface"
)

// shaded is a recipe that gives its group's input a value, to which the group adds another.
func shaded(t *testing.T, input string, given, added float64) *surface.Recipe {
	t.Helper()
	recipe, problems := surface.Parse("", fmt.Appendf(nil, `{"format": 3, "outputs": {"metalness": "n.out"},
		"nodes": [{"id": "n", "op": "group", "group": "shade", "inputs": {%[1]q: %[2]g}}],
		"groups": {"shade": {"nodes": [{"id": %[1]q, "op": "groupInput", "value": 0},
			{"id": "sum", "op": "add", "a": %[1]q, "b": %[3]g}, {"id": "out", "op": "groupOutput", "a": "sum"}]}}}`, input, given, added))
	if recipe == nil {
		t.Fatal(problems)
	}
	return recipe
}

func wantMetalness(t *testing.T, recipe *surface.Recipe, want float32) {
	t.Helper()
	if got := surface.Compile(recipe).Evaluator(nil, nil).Evaluate(&surface.Inputs{}).Metalness; got != want {
		t.Errorf("got %g, want %g", got, want)
	}
}

func sharingAGroup(t *testing.T) *world.World {
	t.Helper()
	return applied(t, lamps(t), edit.SetRecipe(yard, "a", shaded(t, "base", 0, 0.25)), edit.SetRecipe(yard, "b", shaded(t, "base", 0.5, 0.25)))
}

func TestAGroupChangesOnceForEveryRecipe(t *testing.T) {
	w := sharingAGroup(t)
	w = applied(t, w, edit.Put(yard, world.NewObject("slab")), wear("slab", "b"))
	lamp := *w.Prefabs["lamp"]
	lamp.SurfaceGraphs = map[string]*surface.Recipe{"iron": lamp.SurfaceGraphs["iron"], "c": shaded(t, "base", 0.25, 0.25)}
	w = reversibly(t, w.WithPrefab("lamp", &lamp), edit.RenameGroupPorts(yard, "shade", edit.Renames{"base": "start"}), edit.SetRecipe(yard, "a", shaded(t, "start", 0, 0.125)))
	wantMetalness(t, w.Place(yard).Recipe("b"), 0.625)
	wantMetalness(t, w.Prefabs["lamp"].SurfaceGraphs["c"], 0.375)
	if !w.Place(yard).SurfaceGroups["shade"].Equal(w.Place(yard).Recipe("a").Groups["shade"]) {
		t.Error("the place keeps the old group")
	}
}

func TestAFileHoldsAGroupOnce(t *testing.T) {
	w := sharingAGroup(t)
	saved, err := world.Marshal(w)
	if err != nil || bytes.Count(saved, []byte("groupOutput")) != 1 {
		t.Fatalf("%v: %s", err, saved)
	}
	read, problems := world.Parse("", saved)
	if read == nil || !world.Diff(w.Place(yard), read.Place(yard)).Empty() {
		t.Errorf("it reads back changed: %v", problems)
	}
}

func TestAGroupOutlastsItsUsersAndCannotGoBeforeThem(t *testing.T) {
	w := sharingAGroup(t)
	refused(t, w, `still used by the recipe "a"`, edit.DeleteGroup(yard, "shade"))
	unread := shaded(t, "base", 0, 0)
	unread.Nodes[0].Inputs, unread.Groups["shade"].Nodes = nil, []surface.Node{{ID: "out", Op: surface.GroupOutput, A: surface.Link{Value: surface.Number(1)}}}
	refused(t, w, `has no input "base"`, edit.SetRecipe(yard, "a", unread))
	wantMetalness(t, reversibly(t, w, edit.RenameGroupPorts(yard, "shade", edit.Renames{"base": ""}), edit.SetRecipe(yard, "a", unread)).Place(yard).Recipe("b"), 1)
	if w = applied(t, w, edit.DeleteRecipe(yard, "a"), edit.DeleteRecipe(yard, "b")); w.Place(yard).SurfaceGroups["shade"] == nil {
		t.Fatal("the group went with its recipes")
	}
	if w = reversibly(t, w, edit.DeleteGroup(yard, "shade")); len(w.Place(yard).SurfaceGroups) > 0 {
		t.Error("the group stayed")
	}
}

func TestPastedGroupsReplaceNone(t *testing.T) {
	w := applied(t, sharingAGroup(t), edit.Put(yard, world.NewObject("slab")), wear("slab", "b"))
	copied, err := edit.Copy(w, yard, "slab")
	if err != nil {
		t.Fatal(err)
	}
	w = applied(t, w, edit.SetRecipe(yard, "a", shaded(t, "base", 0, 0.125)))
	for range 2 {
		paste, roots, err := edit.Paste(copied, yard, world.Vec3{})
		if err != nil {
			t.Fatal(err)
		}
		w = reversibly(t, w, paste)
		wantMetalness(t, w.Place(yard).Recipe(object(w, roots[0]).Material.Graph), 0.75)
	}
	if wantMetalness(t, w.Place(yard).Recipe("b"), 0.625); len(w.Place(yard).SurfaceGroups) != 2 {
		t.Errorf("the place has %d groups", len(w.Place(yard).SurfaceGroups))
	}
}
