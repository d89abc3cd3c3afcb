package expand_test

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
)

const tree = `"tree": {"objects": [{"id": "trunk", "shape": "cylinder"}, {"id": "crown", "shape": "cone", "position": [0, 2, 0]}]}`

// hillside is level to the north of z = 0, and rises at 45° to the south.
var hillside = `"terrain": {"size": 64, "cells": 16, "heights": [` + strings.Repeat(`"", `, 9) +
	`"400*17", "800*17", "1200*17", "1600*17", "2000*17", "2400*17", "2800*17", "3200*17"]}, `

func effective(t testing.TB, w *world.World) *world.Place {
	t.Helper()
	expanded := expand.New().World(w)
	if expanded.Problems != nil {
		t.Fatal(expanded.Problems)
	}
	if expand.New().World(expanded.World).World != expanded.World {
		t.Fatal("an effective world expands further")
	}
	return expanded.World.Places[0]
}

// standing returns where in the place each child of an object is.
func standing(p *world.Place, owner string) map[string]mgl64.Vec3 {
	found := map[string]mgl64.Vec3{}
	for o := range p.Objects.Children(owner) {
		found[o.ID] = p.WorldMatrix(o.ID).Col(3).Vec3()
	}
	return found
}

func changed(w *world.World, id string, change func(*world.Object)) *world.World {
	o := fields.Clone(w.Places[0].Objects.Get(id))
	change(o)
	return w.WithPlace(w.Places[0].WithObject(o))
}

func TestAScatterPlacesItsCountOnTheGround(t *testing.T) {
	w := parse(t, tree, hillside+`"objects": [{"id": "grove", "position": [20, 7, 0], "rotation": [0, 90, 0],
		"scatter": {"prefab": "tree", "count": 500, "size": [60, 40], "seed": 1, "spacing": 1.2, "scale": [0.5, 2], "lean": 1}}]`)
	p := effective(t, w)
	copies, digest := standing(p, "grove"), sha256.New()
	if len(copies) != 500 || p.Objects.Get("grove/499/crown") == nil {
		t.Fatalf("there are %d copies", len(copies))
	}
	for o := range p.Objects.Children("grove") {
		at := copies[o.ID]
		if ground, inside := p.Terrain.HeightAt(at[0], at[2]); !inside || math.Abs(at[1]-ground) > 1e-5 || at[0] < 0 || math.Abs(at[2]) > 30 {
			t.Fatalf("%s stands at %v", o.ID, at)
		}
		if top := p.WorldMatrix(o.ID).Col(1).Vec3(); top.Normalize().Sub(mgl64.Vec3(p.Terrain.NormalAt(at[0], at[2]))).Len() > 1e-5 || o.Scale[1] < 0.5 || o.Scale[1] > 2 {
			t.Fatalf("%s points along %v", o.ID, top)
		}
		for id, other := range copies {
			if id != o.ID && math.Hypot(at[0]-other[0], at[2]-other[2]) < 1.2-1e-5 {
				t.Fatalf("%s is too near %s", o.ID, id)
			}
		}
		fmt.Fprintln(digest, o.ID, o.Position, o.Rotation, o.Scale)
	}
	// Stored worlds depend on the layout, so it must not change with the build or the processor.
	if got := fmt.Sprintf("%.8x", digest.Sum(nil)); got != "99ef0433b1f08208" {
		t.Errorf("the layout's digest is %s", got)
	}
	if other := standing(effective(t, changed(w, "grove", func(o *world.Object) { o.Scatter.Seed, o.Scatter.Spacing = 2, 0 })), "grove"); other["grove/0"] == copies["grove/0"] {
		t.Error("another seed gives the same layout")
	}
}

func TestTheGroundsRulesOnlyLeaveCopiesOut(t *testing.T) {
	grove := func(rule string) map[string]mgl64.Vec3 {
		return standing(effective(t, parse(t, "", hillside+`"objects": [{"id": "g", "scatter": {"model": "a.glb", "count": 300, "size": [60, 60], "spacing": 1`+rule+`}}]`)), "g")
	}
	all := grove("")
	for rule, allows := range map[string]func(mgl64.Vec3) bool{
		`, "slope": {"max": 30}`:            func(at mgl64.Vec3) bool { return at[2] < 0 },
		`, "slope": {"min": 40, "max": 50}`: func(at mgl64.Vec3) bool { return at[2] > 0 },
		`, "height": {"min": 5, "max": 15}`: func(at mgl64.Vec3) bool { return at[1] >= 5 && at[1] <= 15 },
	} {
		kept := grove(rule)
		for id, at := range all {
			if now, there := kept[id]; there != allows(at) || there && now != at {
				t.Fatalf("with%s, %s at %v is there: %v", rule, id, at, there)
			}
		}
	}
}

func TestAStrokeOrASculptChangesNothingElsewhere(t *testing.T) {
	w := parse(t, tree, hillside+`"objects": [{"id": "g", "scatter": {"prefab": "tree", "count": 120, "size": [40, 40], "spacing": 2, "density": 25}}]`)
	cache, random := expand.New(), rand.New(rand.NewPCG(1, 2))
	before, made := cache.World(w).World.Places[0], map[bool]int{}
	for step := range 40 {
		at := world.Vec2{random.Float64()*50 - 25, random.Float64()*50 - 25}
		stroke := world.Stroke{Erase: step%3 == 0, Radius: 6, Strength: 1, Points: []world.Vec2{at}}
		if w = changed(w, "g", func(o *world.Object) { o.Scatter.Strokes = append(o.Scatter.Strokes, stroke) }); step%10 == 9 {
			place, terrain := *w.Places[0], *w.Places[0].Terrain
			column, row := int(math.Round(at[0]/4))+8, int(math.Round(at[1]/4))+8
			at, stroke.Radius = world.Vec2{float64(column-8) * 4, float64(row-8) * 4}, 9
			terrain.Heights, place.Terrain = slices.Clone(terrain.Heights), &terrain
			terrain.Heights[row] = append(slices.Clone(terrain.Heights[row]), make([]int16, 17)...)[:17]
			terrain.Heights[row][column] += 300
			w = w.WithPlace(&place)
		}
		after := cache.World(w).World.Places[0]
		if fresh := effective(t, w); !slices.Equal(ids(after), ids(fresh)) || !world.Diff(after, fresh).Empty() {
			t.Fatalf("step %d differs from a fresh expansion", step)
		}
		for o := range after.Objects.Children("g") {
			near := math.Hypot(o.Position[0]-at[0], o.Position[2]-at[1]) <= stroke.Radius
			if !near && before.Objects.Get(o.ID) != o || near && stroke.Erase && step%10 != 9 {
				t.Fatalf("step %d at %v left %s at %v", step, at, o.ID, o.Position)
			}
		}
		for _, change := range world.Diff(before, after).Objects {
			if o := change.Before; change.After == nil && o.Parent == "g" && (!stroke.Erase || math.Hypot(o.Position[0]-at[0], o.Position[2]-at[1]) > stroke.Radius) {
				t.Fatalf("step %d at %v removed %s at %v", step, at, o.ID, o.Position)
			}
			made[change.Before == nil]++
		}
		before = after
	}
	if made[true] < 100 || made[false] < 100 {
		t.Errorf("the strokes did little: %v", made)
	}
}

func TestTooManyCopiesAreAProblemOfThatObjectAlone(t *testing.T) {
	for bad, says := range map[string]string{
		`"scatter": {"prefab": "tree", "count": 1000000000}`:                                                                        "limit of 393216 objects",
		`"scatter": {"prefab": "tree", "count": 2000}`:                                                                              "standard budget's limit",
		`"scatter": {"prefab": "lamp", "count": 9}`:                                                                                 "8 lights",
		`"scatter": {"prefab": "tree", "strokes": [{"radius": 100000, "points": [[0, 0]]}]}`:                                        "too much ground",
		`"scatter": {"prefab": "tree", "strokes": [{"radius": 100, "points": [[0, 0]]}]}`:                                           "standard budget's limit",
		`"spline": {"prefab": "tree", "points": [[-1e6, 0, 0], [1e6, 0, 0]], "spacing": 0.00001}`:                                   "limit of 393216 objects",
		`"scatter": {"prefab": "knot"}`:                                                                                             "(knot → knot)",
		`"spline": {"points": [[0, 0, 0], [1, 0, 0]], "profile": {"shape": "outline", "points": [[0, 0], [2, 2], [2, 0], [0, 1]]}}`: "must not cross",
		`"route": {"spline": "post"}`:                                                                                               "not a spline",
	} {
		expanded := expand.New().World(parse(t, tree+","+lamp+`, "knot": {"objects": [{"id": "more", "scatter": {"prefab": "knot"}}]}`, `"objects": [{"id": "bad", `+bad+`}, {"id": "post", "scatter": {"prefab": "tree", "count": 1}}]`))
		if p := expanded.Problems; len(p) != 1 || p[0].Warning || !strings.HasPrefix(p[0].Path, "places.yard.objects.bad") || !strings.Contains(p.Error(), says) {
			t.Errorf("%s: got %v, want %q", bad, p, says)
		}
		if got := ids(expanded.World.Places[0]); len(got) != 5 {
			t.Errorf("%s: the place has %d objects", bad, len(got))
		}
	}
	crowded := expand.New().World(parse(t, tree, `"objects": [{"id": "g", "scatter": {"prefab": "tree", "count": 1000, "size": [1, 1], "spacing": 5}}]`))
	if p := crowded.Problems; len(p) != 1 || !p[0].Warning || !strings.Contains(p.Error(), "only 1 of the 1000") {
		t.Errorf("got %v", p)
	}
}

// BenchmarkScatter places trees from nothing: a model, and a prefab of two parts.
func BenchmarkScatter(b *testing.B) {
	for _, of := range [][2]string{{"model", "tree.glb"}, {"prefab", "tree"}} {
		for _, count := range []int{5000, 50000} {
			w := parse(b, tree, fmt.Sprintf(`"budget": "extended", "terrain": {"size": 1024}, "objects": [{"id": "forest",
				"scatter": {%q: %q, "count": %d, "size": [1000, 1000], "spacing": 2, "scale": [0.8, 1.2]}}]`, of[0], of[1], count))
			b.Run(fmt.Sprint(of[0], "/", count), func(b *testing.B) {
				for b.Loop() {
					if expanded := expand.New().World(w); expanded.Problems != nil {
						b.Fatal(expanded.Problems)
					}
				}
			})
		}
	}
}
