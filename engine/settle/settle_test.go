package settle_test

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/products"
	"github.com/atelier/atelier/engine/settle"
	"github.com/atelier/atelier/qa/workertest"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func TestMain(m *testing.M) {
	workertest.RunIfWorker()
	m.Run()
}

func yard(t *testing.T) *world.World {
	w, problems := world.Parse("yard", []byte(`{"format": 1, "places": [{"id": "yard", "objects": [
	 {"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [40, 1, 40]},
	 {"id": "afloat", "shape": "box", "body": "dynamic", "position": [5, 2, 0]},
	 {"id": "ferry", "shape": "box", "position": [-5, 1, 0], "route": {"waypoints": [[0, 0, 9]], "wait": 0}},
	 {"id": "all", "position": [0, 1, 0], "rotation": [0, 180, 0], "scale": [2, 2, 2]},
	 {"id": "tilted", "parent": "all", "shape": "box", "body": "dynamic", "position": [0, 2, 0], "rotation": [20, 0, 0], "scale": [0.5, 0.5, 0.5]},
	 {"id": "stacked", "parent": "all", "shape": "box", "body": "dynamic", "position": [-2.5, 2, 0], "scale": [0.5, 0.5, 0.5]},
	 {"id": "rider", "parent": "all", "shape": "box", "body": "dynamic", "position": [2.5, 2, 0], "scale": [0.5, 0.5, 0.5]},
	 {"id": "moved", "parent": "all", "shape": "box", "body": "dynamic", "position": [0, 2, 4]},
	 {"id": "lost", "parent": "all", "shape": "box", "body": "dynamic", "position": [30, 2, 0]},
	 {"id": "fan", "parent": "all", "shape": "box", "body": "dynamic", "position": [0, 2, -4], "joint": {"motor": {}}},
	 {"id": "stretched", "parent": "all", "position": [6, 2, 6], "scale": [1, 0.3, 1]},
	 {"id": "askew", "parent": "stretched", "shape": "cone", "body": "dynamic", "rotation": [60, 0, 0]}]}]}`))
	if w == nil {
		t.Fatal(problems)
	}
	return w
}

func TestPropsSettleOnWhatIsHeldStill(t *testing.T) {
	w := yard(t)
	result, err := settle.Run(t.Context(), w, settle.Assets{Folder: t.TempDir()}, "yard", settle.Props(w.StartPlace(), []string{"all"}), func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	w, _ = edit.MoveBy("yard", world.Vec3{0, 1, 0}, "moved")(w)
	ops, left := result.Edit(w)
	want := map[settle.Reason][]string{settle.FellOut: {"lost"}, settle.NeverRested: {"fan"}, settle.Edited: {"moved"}, settle.Sheared: {"askew"}}
	if !reflect.DeepEqual(left, want) {
		t.Errorf("left out %v, want %v", left, want)
	}
	if w, err = edit.Apply(w, edit.New("Settle", ops...)); err != nil {
		t.Fatal(err)
	}
	for id, height := range map[string]float64{"tilted": 0.5, "stacked": 3, "rider": 2, "afloat": 2, "moved": 6, "lost": 5} {
		if got := w.StartPlace().WorldMatrix(id).At(1, 3); math.Abs(got-height) > 0.025 {
			t.Errorf("%s is at a height of %v, want %v", id, got, height)
		}
	}
}

func TestAPropSettlesOnAModel(t *testing.T) {
	w, problems := world.Parse("yard", []byte(`{"format": 1, "places": [{"id": "yard", "objects": [{"id": "house", "model": "house-typical.glb"},
	 {"id": "crate", "shape": "box", "body": "dynamic", "position": [0, 3.4, -3.4], "scale": [0.3, 0.3, 0.3]}]}]}`))
	result, err := settle.Run(t.Context(), w, settle.Assets{Folder: "../../testdata/drills/house-doorway-stairs"}, "yard", []string{"crate"}, func(float64) {})
	if err != nil {
		t.Fatal(err, problems)
	}
	ops, left := result.Edit(w)
	if w, err = edit.Apply(w, edit.New("Settle", ops...)); err != nil {
		t.Fatal(err, left)
	}
	if got := w.StartPlace().WorldMatrix("crate").At(1, 3); math.Abs(got-2.85) > 0.025 {
		t.Errorf("the crate is at a height of %v, not on the landing; left out: %v", got, left)
	}
}

func TestSettlingIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := settle.Run(ctx, yard(t), settle.Assets{Folder: t.TempDir()}, "yard", []string{"fan"}, func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAPartSettlesOnAnotherInstancesPartThatIsHeldStill(t *testing.T) {
	w, problems := world.Parse("yard", []byte(`{"format": 1, "prefabs": {"crate": {"objects": [{"id": "box", "shape": "box", "body": "dynamic"}]}},
	 "places": [{"id": "yard", "objects": [{"id": "low", "prefab": "crate", "position": [0, 2, 0]}, {"id": "high", "prefab": "crate", "position": [0, 5, 0]}]}]}`))
	result, err := settle.Run(t.Context(), w, settle.Assets{Folder: t.TempDir()}, "yard", []string{"high/box"}, func(float64) {})
	if err != nil {
		t.Fatal(err, problems)
	}
	ops, _ := result.Edit(w)
	if w, err = edit.Apply(w, edit.View{Place: "yard", Open: []string{"high"}}.Transaction(edit.New("Settle", ops...))); err != nil {
		t.Fatal(err)
	}
	if got := w.Find(w.StartPlace(), "high/box").Position[1]; math.Abs(got+2) > 0.025 {
		t.Errorf("it fell by %v", -got)
	}
}

func TestPropsSettleHoweverFarApartTheyAre(t *testing.T) {
	w, problems := world.Parse("plain", []byte(`{"format": 1, "places": [{"id": "plain", "objects": [
	 {"id": "here", "shape": "box", "position": [0, -0.5, 0], "scale": [9, 1, 9]},
	 {"id": "there", "shape": "box", "position": [5000, -0.5, 0], "scale": [9, 1, 9]},
	 {"id": "top", "shape": "box", "body": "dynamic", "position": [5000.1, 4, 0]},
	 {"id": "near", "shape": "box", "body": "dynamic", "position": [0, 2, 0]},
	 {"id": "bottom", "shape": "box", "body": "dynamic", "position": [5000, 2, 0]}]}]}`))
	if w == nil {
		t.Fatal(problems)
	}
	result, err := settle.Run(t.Context(), w, settle.Assets{Folder: t.TempDir()}, "plain", []string{"top", "near", "bottom"}, func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	ops, left := result.Edit(w)
	if w, err = edit.Apply(w, edit.New("Settle", ops...)); err != nil || len(left) > 0 {
		t.Fatal(err, left)
	}
	for id, height := range map[string]float64{"near": 0.5, "bottom": 0.5, "top": 1.5} {
		if got := w.StartPlace().WorldMatrix(id).At(1, 3); math.Abs(got-height) > 0.05 {
			t.Errorf("%s is at a height of %v, want %v", id, got, height)
		}
	}
}

func TestAPropSettlesOnWhatAGeneratorHasMade(t *testing.T) {
	w, problems := world.Parse("hall", []byte(`{"format": 1, "places": [{"id": "hall", "objects": [
	 {"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [9, 1, 9]},
	 {"id": "table", "generator": {"file": "table.ts"}},
	 {"id": "crate", "shape": "box", "body": "dynamic", "position": [0, 4, 0]}]}]}`))
	if w == nil {
		t.Fatal(problems)
	}
	folder := t.TempDir()
	err := os.WriteFile(filepath.Join(folder, "table.ts"), []byte(`export function generate(g) { g.add({ shape: "box", position: [0, 1, 0], scale: [3, 2, 3] }) }`), 0o600)
	library := loader.New(folder)
	if err = errors.Join(err, products.Build(t.Context(), w, library)); err != nil {
		t.Fatal(err)
	}
	result, err := settle.Run(t.Context(), w, settle.Assets{Folder: folder, Products: library.Products()}, "hall", []string{"crate"}, func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	ops, _ := result.Edit(w)
	if w, err = edit.Apply(w, edit.New("Settle", ops...)); err != nil {
		t.Fatal(err)
	}
	if got := w.StartPlace().WorldMatrix("crate").At(1, 3); math.Abs(got-2.5) > 0.025 {
		t.Errorf("the crate is at a height of %v, want 2.5", got)
	}
}
