package edit_test

import (
	"strings"
	"testing"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func TestStrokesOnFoliageLayersMergeAndRecipesFollow(t *testing.T) {
	base, problems := world.Parse("test", []byte(`{"format": 1, "places": [{"id": "yard",
		"surfaceGraphs": {"grey": {"format": 1, "nodes": [{"id": "c", "op": "constant", "value": [0, 0, 0]}, {"id": "n", "op": "constant", "value": 1}],
			"outputs": {"color": "c", "roughness": "n", "metalness": "n", "emission": "c"}}},
		"terrain": {"cells": 16, "materials": {"soil": {"graph": "grey"}}, "foliage": {}, "moreFoliage": [{"cleared": [`+strings.Repeat(`"255*17",`, 16)+`"255*17"]}, {}]}}]}`))
	if base == nil {
		t.Fatal(problems)
	}
	apply := func(w *world.World, op edit.Op) *world.World {
		t.Helper()
		next, err := edit.Apply(w, edit.New("Edit", op))
		if err != nil {
			t.Fatal(err)
		}
		return next
	}
	stroke := func(layer, row int) edit.Op {
		return edit.UpdatePlace("yard", func(p *world.Place) {
			grid := make(world.Grid, 17)
			copy(grid, p.Terrain.MoreFoliage[layer].Cleared)
			grid[row], p.Terrain.MoreFoliage[layer].Cleared = world.FilledGrid(17, -40)[0], grid
		})
	}
	ours, theirs := apply(base, stroke(0, 2)), apply(apply(base, stroke(0, 9)), stroke(1, 2))
	if merged, err := edit.Merge(base, ours, theirs); err != nil || !edit.Equal(merged, apply(theirs, stroke(0, 2))) {
		t.Errorf("the strokes did not merge: %v", err)
	}
	fewer := apply(ours, edit.UpdatePlace("yard", func(p *world.Place) { p.Terrain.MoreFoliage = p.Terrain.MoreFoliage[1:] }))
	if !edit.Equal(apply(fewer, edit.Between(fewer, ours).Op()), ours) {
		t.Error("a removed layer does not come back whole")
	}
	if renamed := apply(base, edit.RenameRecipe("yard", "grey", "ash")); !renamed.StartPlace().Terrain.Wears("ash") || !base.StartPlace().Terrain.Wears("grey") {
		t.Error("the paint does not follow its recipe's name")
	}
	if _, err := edit.Apply(base, edit.New("Delete", edit.DeleteRecipe("yard", "grey"))); err == nil || !strings.Contains(err.Error(), "the terrain") {
		t.Errorf("deleting the paint's recipe gave %v", err)
	}
}
