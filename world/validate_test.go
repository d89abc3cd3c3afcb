package world_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/internal/worldtest"
)

func repeated(count int, format string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ",")
}

func TestEachRefusalNamesItsPlaceAndCause(t *testing.T) {
	objects := func(list string) string { return `"objects": [` + list + `]` }
	for _, c := range []struct{ place, path, says string }{
		{objects(`{"id": "a", "postion": [0, 0, 0]}`), "objects.a.postion", `"position"`},
		{objects(`{"id": "a"}, {"id": "a"}`), "objects.a.id", "earlier object"},
		{objects(`{"id": "a b"}`), "objects.a b.id", "not an ID"},
		{objects(`{"id": "a", "shape": "boks"}`), "objects.a.shape", `"box"`},
		{objects(`{"id": "a", "scale": [1, 0, 1]}`), "objects.a.scale", "cannot be 0"},
		{objects(`{"id": "a", "material": {"roughness": 2}}`), "objects.a.material.roughness", "1"},
		{objects(`{"id": "a", "shape": "box", "model": "a.glb"}`), "objects.a.model", "not both"},
		{objects(`{"id": "a", "model": "../a.glb"}`), "objects.a.model", "folder"},
		{objects(`{"id": "a", "model": "/etc/a.glb"}`), "objects.a.model", "folder"},
		{objects(`{"id": "a", "model": "C:\\a.glb"}`), "objects.a.model", "folder"},
		{objects(`{"id": "table"}, {"id": "a", "parent": "tabel"}`), "objects.a.parent", `"table"`},
		{objects(`{"id": "a", "parent": "b"}, {"id": "b", "parent": "a"}`), "objects.a.parent", "cycle"},
		{objects(`{"id": "a", "scale": [1e6, 1, 1]}, {"id": "b", "parent": "a", "scale": [2, 1, 1]}`), "objects.b.scale", "over 1,000,000"},
		{objects(`{"id": "a", "material": {"graph": "moss"}}`), "objects.a.material.graph", `no recipe "moss"`},
		{objects(`{"id": "a", "door": {"key": "key"}}`), "objects.a.door.key", `no pickup "key"`},
		{objects(`{"id": "a", "door": {}, "body": "dynamic"}`), "objects.a.body", "door"},
		{objects(`{"id": "a", "gateway": {"place": "yrad"}}`), "objects.a.gateway.place", `"yard"`},
		{objects(repeated(9, `{"id": "l%d", "light": {}}`)), "objects", "9 lights are 1 over"},
		{objects(repeated(3297, `{"id": "b%d", "shape": "box"}`)), "objects", "3297 instances are 1 over"},
		{`"surfaceGraphs": {` + repeated(9, `"r%d": `+worldtest.Recipe(0)) + `}`, "surfaceGraphs", "9 recipes are 1 over"},
		{`"surfaceGraphs": {"9": ` + worldtest.Recipe(0) + `}`, "surfaceGraphs.9", "not a recipe ID"},
		{`"surfaceGraphs": {"hot": ` + worldtest.Recipe(65) + `}`, "surfaceGraphs.hot.nodes.grey", "64"},
		{`"terrain": {"cells": 20}`, "terrain.cells", "power of two"},
		{`"terrain": {"cells": 16, "heights": ["1"]}`, "terrain.heights", "need 17"},
		{`"terrain": {"heights": ["1 x"]}`, "terrain.heights.0", `"x"`},
	} {
		w, problems := world.Parse("bad.world.json", worldtest.Text(c.place))
		found := slices.ContainsFunc(problems, func(p diag.Problem) bool {
			return strings.HasPrefix(p.Path, "places.yard."+c.path) && p.Line > 0 && strings.Contains(p.Message+p.Suggestion, c.says)
		})
		if w != nil || !found {
			t.Errorf("%.80s\nwant %s: …%s…, got %v", c.place, c.path, c.says, problems)
		}
	}
}

func TestAPlaceAtItsLimitsIsAccepted(t *testing.T) {
	place := `"surfaceGraphs": {` + repeated(8, `"r%d": `+worldtest.Recipe(0)) + `}, "objects": [` +
		repeated(8, `{"id": "l%d", "light": {}}`) + "," + repeated(3296, `{"id": "b%d", "shape": "box"}`) + "]"
	used := worldtest.Parse(t, worldtest.Text(place)).StartPlace().Usage()
	if want := (world.Usage{Instances: 3296, Lights: 8, Recipes: 8, Nodes: 32}); used != want {
		t.Fatalf("got %+v, want %+v", used, want)
	}
}

func TestSettingsWithNoEffectOnlyWarn(t *testing.T) {
	w, problems := world.Parse("idle.world.json", worldtest.Text(`"objects": [{"id": "a", "shape": "box", "text": "Hello", "route": {},
		"variants": [{"flag": "never"}]}]`))
	if w == nil || len(problems) != 3 {
		t.Fatal(problems)
	}
}
