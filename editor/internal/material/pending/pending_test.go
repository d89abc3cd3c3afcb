package pending

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/surface"
)

const yard = `{"format": 1, "name": "Yard", "places": [{"id": "yard",
 "surfaceGraphs": {"paint": {"format": 2, "nodes": [
   {"id": "tint", "op": "constant", "value": [1, 0, 0]},
   {"id": "wear", "op": "parameter", "value": 0.5, "min": 0, "max": 1},
   {"id": "shine", "op": "parameter", "value": 0, "min": 0, "max": 1},
   {"id": "glow", "op": "input", "source": "emission"}],
  "outputs": {"color": "tint", "roughness": "wear", "metalness": "shine", "emission": "glow"}}},
 "objects": [
  {"id": "gate"},
  {"id": "post", "parent": "gate", "shape": "box", "material": {"color": "#112233", "graph": "paint", "parameters": {"wear": 0.9}}},
  {"id": "rail", "parent": "gate", "shape": "box", "material": {"color": "#445566", "graph": "paint", "parameters": {"wear": 0.1}}},
  {"id": "sign", "shape": "box", "variants": [{"flag": "painted", "material": {"graph": "paint"}}]},
  {"id": "crate", "name": "Old crate", "shape": "box"}]}]}`

func open(t *testing.T) (*edit.History, *world.Place) {
	t.Helper()
	w, problems := world.Parse("", []byte(yard))
	if problems.Err() != nil {
		t.Fatal(problems)
	}
	return edit.NewHistory(w), w.Places[0]
}

func of(objects ...string) Edit { return Edit{Place: "yard", Objects: objects} }

func save(t *testing.T, h *edit.History, e Edit) (*edit.History, *world.Place) {
	t.Helper()
	h, err := h.Apply(e.Transaction(h.World().Places[0]))
	if err != nil {
		t.Fatal(err)
	}
	return h, h.World().Places[0]
}

func TestARecipeAndItsAssignmentAreOneStep(t *testing.T) {
	before, place := open(t)
	h, place := save(t, before, of("crate").WithSource(place, surface.Original()))
	id := place.Objects.Get("crate").Material.Graph
	if !strings.EqualFold(id, "old-crate") || place.SurfaceGraphs[id] == nil || h.Done() != 1 {
		t.Fatalf("the crate wears %q after %d steps", id, h.Done())
	}
	if undone, err := h.Undo(); err != nil || !edit.Equal(undone.World(), before.World()) {
		t.Errorf("undo did not take back both: %v", err)
	}
}

func TestAFinishRemovesTheReferenceAndKeepsTheRecipe(t *testing.T) {
	for _, finish := range Finishes {
		h, _ := open(t)
		_, place := save(t, h, of("post").WithFinish(finish))
		if m := place.Objects.Get("post").Material; !finish.Of(m) || m.Parameters != nil || m.Color.String() != "#112233" || place.SurfaceGraphs["paint"] == nil {
			t.Errorf("%s gave %+v", finish.Name, m)
		}
	}
}

func TestSeveralObjectsKeepWhatWasNotTouched(t *testing.T) {
	h, place := open(t)
	e := of("post", "rail").WithValue(place, "tint", surface.Triple(0, 1, 0)).Overriding("shine", surface.Number(1))
	e.Roughness = new(0.3)
	_, place = save(t, h, e)
	for id, want := range map[string]string{"post": "#112233 0.3 0.9 1", "rail": "#445566 0.3 0.1 1"} {
		m := place.Objects.Get(id).Material
		if got := fmt.Sprint(m.Color, " ", m.Roughness, m.Parameters["wear"].XYZ[0], m.Parameters["shine"].XYZ[0]); got != want {
			t.Errorf("%s has %s, want %s", id, got, want)
		}
	}
}

func TestAParameterTakesNoSlotAndGoesBackToItsDefault(t *testing.T) {
	h, before := open(t)
	e := of("post").Overriding("shine", surface.Number(1))
	_, place := save(t, h, e.Overriding("wear", surface.Value{}))
	if own := place.Objects.Get("post").Material.Parameters; len(own) != 1 || place.SurfaceGraphs["paint"] != before.SurfaceGraphs["paint"] {
		t.Errorf("the post has %v", own)
	}
	if e.Overriding("shine", surface.Value{}).Changes(before) || !e.Changes(before) {
		t.Error("setting a parameter and resetting it should leave nothing to save, and the first edit as it was")
	}
}

func TestACopyLeavesTheSharedRecipeAlone(t *testing.T) {
	h, before := open(t)
	e := of("post").WithValue(before, "tint", surface.Triple(0, 0, 1))
	if others := e.Others(before); len(others) != 2 || others[0].ID != "rail" || others[1].ID != "sign" {
		t.Fatalf("shared with %v", others)
	}
	e = e.Named(before, "paint")
	_, place := save(t, h, e)
	m := place.Objects.Get("post").Material
	if len(e.Others(before)) > 0 || m.Graph == "paint" || m.Parameters["wear"] != surface.Number(0.9) {
		t.Errorf("the post has %+v", m)
	}
	if !place.SurfaceGraphs["paint"].Equal(before.SurfaceGraphs["paint"]) || place.SurfaceGraphs[m.Graph].Equal(before.SurfaceGraphs["paint"]) {
		t.Error("the edit did not go to the copy alone")
	}
}

func TestAStarterSharesAnEqualRecipeAndNeverReplacesAnother(t *testing.T) {
	h, place := open(t)
	if id, _ := of("crate").Starting(place, "red", place.SurfaceGraphs["paint"].Clone()).Recipe(place); id != "paint" {
		t.Errorf("an equal recipe became %q", id)
	}
	waiting := of("crate").Starting(place, "plain", surface.Original())
	h, _ = save(t, h, of("rail").Named(place, "plain"))
	_, place = save(t, h, waiting)
	if len(place.SurfaceGraphs) != 3 || place.SurfaceGraphs["plain"].Equal(surface.Original()) {
		t.Errorf("the catalog is %v", place.SurfaceGraphs)
	}
}

func TestAFullCatalogSaysSoAndCanBeExtended(t *testing.T) {
	h, place := open(t)
	for range 7 {
		h, place = save(t, h, of().WithSource(place, surface.Original()))
	}
	e := of("crate").WithSource(place, surface.Original())
	if _, err := h.Apply(e.Transaction(place)); err == nil || e.Overruns(place) == nil {
		t.Fatalf("a ninth recipe gave %v, and was foreseen as %v", err, e.Overruns(place))
	}
	e.Extend = true
	if _, place = save(t, h, e); place.Budget != world.Extended || len(place.SurfaceGraphs) != 9 {
		t.Errorf("%d recipes under the budget %s", len(place.SurfaceGraphs), place.Budget)
	}
}

func TestAGroupStandsForWhatIsDrawnInIt(t *testing.T) {
	_, place := open(t)
	if got := Surfaces(place, []string{"crate", "gate", "rail"}); !slices.Equal(got, []string{"crate", "rail", "post"}) {
		t.Errorf("got %v", got)
	}
}

func TestThePinnedWorkIsReadAndWrittenAlike(t *testing.T) {
	pinned, err := os.ReadFile("../../../../testdata/formats/material-work-1.json")
	if err != nil {
		t.Fatal(err)
	}
	work, err := ParseWork(pinned)
	if err != nil {
		t.Fatal(err)
	}
	if again, _ := work.Marshal(); !bytes.Equal(again, pinned) {
		t.Errorf("written again as\n%s", again)
	}
	h, place := open(t)
	if unsaved := work.Unsaved(h.World()); len(unsaved) != 2 || !Finishes[0].Of(work.For("yard", []string{"post"}).Object(place).Material) {
		t.Errorf("unsaved: %+v", unsaved)
	}
	if _, err := ParseWork(bytes.Replace(pinned, []byte(`"format": 1`), []byte(`"format": 2`), 1)); err == nil {
		t.Error("a newer format was accepted")
	}
}

func TestAnUnsavedValueIsListedWhenAnotherParameterTakesItsName(t *testing.T) {
	_, place := open(t)
	e := of("crate").WithSource(place, surface.Original())
	e.Overrides = map[string]surface.Value{"wear": surface.Number(0.7)}
	data, err := Work{Edits: []Edit{e.Renaming(place, edit.Renames{"shine": "wear"})}}.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	recovered, err := ParseWork(data)
	if err != nil {
		t.Fatal(err)
	}
	e = recovered.Edits[0]
	if losses := e.Losses(place); len(losses) != 1 || losses[0].Parameter != "wear" || losses[0].Value != surface.Number(0.7) {
		t.Errorf("the losses are %v", losses)
	}
	if losses := e.Assigning("paint").Losses(place); len(losses) > 0 {
		t.Errorf("with another recipe, the losses are %v", losses)
	}
}
