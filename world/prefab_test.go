package world_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/fieldtest"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/internal/worldtest"
)

func TestPinnedPrefabsOpenWholeAndSaveAlike(t *testing.T) {
	pinned, err := os.ReadFile("../testdata/formats/every-field-prefabs-1.world.json")
	w, problems := world.Parse("pinned", pinned)
	if err != nil || problems != nil || worldtest.Bytes(t, w) != string(pinned) {
		t.Fatal(err, problems)
	}
}

func TestEveryFieldCanBeOverriddenAndGivenItsDefaultBack(t *testing.T) {
	full, plain := fieldtest.Full[world.Object](worldtest.Special), world.NewObject("")
	full.ID, full.Parent, full.Prefab, full.Overrides = "", "", "", nil
	for _, way := range [][2]*world.Object{{plain, full}, {full, plain}} {
		written := world.NewOverride(way[1], fields.Difference(way[0], way[1]))
		text, err := jsonfile.Compact(written)
		var read world.Override
		if err == nil {
			err = jsonfile.Read("", text, &read, nil).Err()
		}
		if err != nil || !fields.Equal(read, written) || !fields.Equal(read.Apply(way[0]), way[1]) {
			t.Errorf("%v\n%s\n%s", err, text, worldtest.Diff(way[1], read.Apply(way[0])))
		}
	}
}

func TestBadPrefabsAndOverridesAreRefusedWithTheirPlace(t *testing.T) {
	const key = `{"id": "key", "pickup": {}}`
	for _, c := range []struct{ parts, object, says string }{
		{key, `"prefab": "lomp"`, `objects.post.prefab: there is no prefab "lomp" (did you mean "lamp"?)`},
		{key, `"prefab": "lamp", "door": {"key": "post/kay"}`, `there is no pickup "post/kay" (did you mean "post/key"?)`},
		{key, `"prefab": "lamp", "door": {"key": "post/key"}, "overrides": {"key": {"pickup": null}}`, `there is no pickup "post/key"`},
		{key, `"prefab": "lamp", "overrides": {"key": {"material": {"colour": "#fff"}}}`, `overrides.key.material.colour: unknown field "colour"`},
		{key, `"prefab": "lamp", "overrides": {"key": {"mass": 0}}`, `overrides.key.mass: must be from`},
		{key, `"prefab": "lamp", "overrides": {"key": {"parent": "post"}}`, `"parent" cannot be overridden`},
		{key, `"prefab": "lamp", "overrides": {"key": {"material": {"graph": "rust"}}}`, `overrides.key.material.graph: there is no recipe "rust"`},
		{key, `"prefab": "lamp", "overrides": {"a b": {}}`, `"a b" is not the ID of a part`},
		{`{"id": "a", "joint": {"to": "post"}}`, `"prefab": "lamp"`, `prefabs.lamp.objects.a.joint.to: there is no object "post"`},
		{`{"id": "a", "parent": "a"}`, `"prefab": "lamp"`, `prefabs.lamp.objects.a.parent: the parents form a cycle`},
	} {
		w, problems := world.Parse("", fmt.Appendf(nil,
			`{"format": 1, "prefabs": {"lamp": {"objects": [%s]}}, "places": [{"id": "yard", "objects": [{"id": "post", %s}]}]}`, c.parts, c.object))
		if w != nil || !strings.Contains(problems.Error(), c.says) {
			t.Errorf("got %v, want %s", problems, c.says)
		}
	}
}

func TestWhatAPrefabNamesIsPartOfTheWorld(t *testing.T) {
	w := worldtest.Parse(t, []byte(`{"format": 1, "prefabs": {"lock": {"objects": [{"id": "key", "model": "key.glb", "pickup": {"sets": "rich"}}]}},
		"places": [{"id": "yard", "objects": [{"id": "a", "prefab": "lock", "overrides": {"key": {"model": "gold.glb"}}}, {"id": "gate", "door": {"key": "a/key"}}]}]}`))
	if !slices.Equal(w.Assets(), []world.AssetPath{"gold.glb", "key.glb"}) || !slices.Equal(w.Flags(), []string{"rich"}) || len(w.Pickups()) != 1 {
		t.Error(w.Assets(), w.Flags(), w.Pickups())
	}
	for want, next := range map[string]*world.World{
		`"gate" still needs "a/key" as its key`: w.WithPrefab("lock", &world.Prefab{}),
		`"a" still needs "lock" as its prefab`:  w.WithPrefab("lock", nil),
		`gate.door.key`:                         w.WithPlace(w.Places[0].WithObject(world.NewObject("a"))),
	} {
		if problems := world.ValidateChange(w, next); !strings.Contains(problems.Error(), want) {
			t.Errorf("got %v, want %s", problems, want)
		}
	}
}

func TestSplicingALongRunIntoOneGapKeepsTheOrder(t *testing.T) {
	objects, want := world.NewObjects(world.NewObject("first"), world.NewObject("last")), []string{"first", "last"}
	for i := range 40 {
		a, b := fmt.Sprint("a", i), fmt.Sprint("b", i)
		objects = objects.Spliced(nil, []world.Placed{{Object: world.NewObject(a), After: "first"}, {Object: world.NewObject(b), After: a}})
		want = slices.Insert(want, 1, a, b)
	}
	var got []string
	for o := range objects.Children("") {
		got = append(got, o.ID)
	}
	if !slices.Equal(got, want) {
		t.Error(got)
	}
}
