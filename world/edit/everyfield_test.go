package edit_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/internal/fieldtest"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/internal/worldtest"
)

// viaFile returns the patch between two worlds after it has been written and read.
func viaFile(t *testing.T, from, to *world.World) edit.Patch {
	t.Helper()
	data, err := edit.Between(from, to).Marshal()
	if err != nil {
		t.Fatal(err)
	}
	patch, err := edit.ParsePatch(data)
	if err != nil {
		t.Fatal(err)
	}
	return patch
}

func TestEveryFieldIsPatchedBothWays(t *testing.T) {
	full := fieldtest.Full[world.World](worldtest.Special)
	check := func(path string, other *world.World) {
		if edit.Equal(full, other) || edit.Between(full, other).Empty() {
			t.Errorf("%s is not compared", path)
		}
		for _, way := range [][2]*world.World{{full, other}, {other, full}} {
			got, err := viaFile(t, way[0], way[1]).Op()(way[0])
			if diff := worldtest.Diff(way[1], got); err != nil || diff != "" {
				t.Errorf("%s is not patched: %v\n%s", path, err, diff)
			}
		}
	}
	for path, altered := range fieldtest.Altered[world.World](worldtest.Special) {
		check(path, altered)
	}
	if diff := worldtest.Diff(fieldtest.Full[world.World](worldtest.Special), full); diff != "" {
		t.Error("a patch changed the world that it was applied to:", diff)
	}
}

func TestEveryFieldSurvivesAMergeWithAnotherEdit(t *testing.T) {
	full := fieldtest.Full[world.World](worldtest.Special)
	rename := func(w *world.World) *world.World {
		place, o := *w.Places[0], *slices.Collect(w.Places[0].Objects.All())[0]
		place.Name, o.Name = "renamed", "renamed"
		w = w.WithPlace(place.WithObject(&o))
		w.Name = "renamed"
		return w
	}
	for path, altered := range fieldtest.Altered[world.World](worldtest.Special) {
		got, err := edit.Between(full, altered).Op()(rename(full))
		if slices.Contains([]string{"World.Name", "World.Places.0.ID", "World.Places.0.Name", "World.Places.0.Objects.ID", "World.Places.0.Objects.Name"}, path) {
			if err == nil {
				t.Errorf("%s was changed twice without a conflict", path)
			}
		} else if diff := worldtest.Diff(rename(altered), got); err != nil || diff != "" {
			t.Errorf("%s is not merged: %v\n%s", path, err, diff)
		}
	}
}

func TestAnUpdateCannotReachTheEarlierWorld(t *testing.T) {
	full := fieldtest.Full[world.World](worldtest.Special)
	place := full.Places[0]
	o := slices.Collect(place.Objects.All())[0]
	var shared []string
	for _, op := range []edit.Op{
		edit.UpdateWorld(func(w *world.World) { shared = append(shared, fieldtest.Shared(full.Settings(), w.Settings())...) }),
		edit.UpdatePlace(place.ID, func(p *world.Place) {
			shared = append(shared, fieldtest.Shared(place.Settings(), p.Settings(), reflect.TypeFor[world.Grid]())...)
		}),
		edit.Update(place.ID, o.ID, func(own *world.Object) {
			shared = append(shared, fieldtest.Shared(o, own, reflect.TypeFor[jsontext.Value]())...)
		}),
	} {
		if got, err := op(full); err != nil || !edit.Equal(got, full) || shared != nil {
			t.Errorf("an empty update changed the world, or shares %v: %v", shared, err)
		}
	}
}

func TestEveryFieldIsDuplicated(t *testing.T) {
	full := fieldtest.Full[world.World](worldtest.Special)
	place := full.Places[0]
	o := slices.Collect(place.Objects.All())[0]
	for ref := range o.Refs() {
		switch ref.Kind() {
		case world.ObjectRef, world.PickupRef:
			ref.Set(o.ID)
		case world.PlaceRef:
			ref.Set(place.ID)
		default:
		}
	}
	op, roots, err := edit.Duplicate(full, place.ID, o.ID)
	if err != nil {
		t.Fatal(err)
	}
	next, err := op(full)
	if err != nil {
		t.Fatal(err)
	}
	copied := next.Places[0].Objects.Get(roots[0])
	for ref := range o.Refs() {
		if ref.Name() == o.ID {
			ref.Set(copied.ID)
		}
	}
	o.ID, o.Name = copied.ID, copied.Name
	if diff := worldtest.Diff(o, copied); diff != "" {
		t.Error(diff)
	}
}

func TestAPatchFromBeforeFactorsCouldBeLeftOutStillFits(t *testing.T) {
	w := worldtest.With(t, `{"id": "a", "shape": "box", "material": {"roughness": 0.8, "metalness": 0}},
		{"id": "b", "collider": "box", "variants": [{"flag": "f", "material": {"metalness": 0}}]}`)
	patch, err := edit.ParsePatch([]byte(`{"format": 1, "change": {"world": {"after": {"schema": "s.json"}},
		"places": [{"id": "yard", "settings": {"before": {"id": "yard"}, "after": {"id": "yard"}}, "objects": [
		{"id": "a", "object": {"before": {"id": "a", "shape": "box"}, "after": {"id": "a", "shape": "box", "material": {"roughness": 0.5}}}},
		{"id": "b", "object": {"before": {"id": "b", "variants": [{"flag": "f", "material": {}}]}}}]}]}}`))
	if err != nil {
		t.Fatal(err)
	}
	w = applied(t, w, patch.Op())
	if m := object(w, "a").Material; m.Roughness != 0.5 || m.Metalness != 0 || object(w, "b") != nil || w.Schema != "s.json" {
		t.Errorf("got %s", worldtest.Bytes(t, w))
	}
}

func TestWritingAShapesValueOnAModelIsAStepThatUndoesFromAFile(t *testing.T) {
	w := worldtest.With(t, `{"id": "a", "model": "a.glb"}`)
	h, err := edit.NewHistory(w).Apply(edit.New("", edit.Update(yard, "a", func(o *world.Object) { o.Material.Metalness = 0 })))
	if err != nil || h.Done() != 1 {
		t.Fatal("no step:", err)
	}
	data, err := h.Marshal("stamp")
	if err == nil {
		h, err = edit.ParseHistory(data, h.World(), "stamp")
	}
	for done, want := range []float64{world.Unset, 0} {
		if err == nil {
			h, err = h.GoTo(done)
		}
		if err != nil || object(h.World(), "a").Material.Metalness != want {
			t.Fatalf("after %d steps the metalness is not %v: %v", done, want, err)
		}
	}
}
