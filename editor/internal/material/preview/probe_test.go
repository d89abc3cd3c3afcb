package preview

import (
	"maps"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

func TestAClickFindsThePointUnderIt(t *testing.T) {
	slab := world.NewObject("slab")
	slab.Shape, slab.Scale, slab.Material.Roughness = world.Box, world.Vec3{4, 2, 2}, 0.25
	scene, err := projection.Preview{Recipe: surface.Original(), Object: slab, Backdrop: true}.Scene(nil)
	if err != nil {
		t.Fatal(err)
	}
	// From here the picture spans ±4 by ±2 metres at the slab's front.
	view := presentation.View{Width: 200, Height: 100, Camera: presentation.Camera{Eye: presentation.Vec3{0, 0, 3}, FOV: 90}}
	in := inputsAt(scene, "preview", view, nil, 0.25, -0.25)
	if in == nil {
		t.Fatal("the slab was missed")
	}
	for name, pair := range map[string][2]mgl32.Vec3{
		"world position": {in.WorldPosition, {1, -0.5, 1}}, "local position": {in.LocalPosition, {0.25, -0.25, 0.5}},
		"normal": {in.Normal, {0, 0, 1}}, "size": {in.Size, {4, 2, 2}}, "roughness": {{in.Roughness}, {0.25}},
	} {
		if pair[0].Sub(pair[1]).Len() > 1e-5 {
			t.Errorf("the %s is %v, want %v", name, pair[0], pair[1])
		}
	}
	if floor := inputsAt(scene, "preview", view, nil, 0.9, -0.9); floor != nil {
		t.Errorf("a click on the floor found %+v", floor)
	}
}

func TestAnyNodeCanBeSeenAloneAsAColour(t *testing.T) {
	draft := surface.Original()
	draft.Nodes = append(draft.Nodes,
		surface.Node{ID: "grey", Op: "constant", Value: surface.Number(0.03)},
		surface.Node{ID: "tint", Op: "constant", Value: surface.Triple(0.1, 0.2, 0.3)})
	for node, want := range map[string]float64{"grey": 0.03, "tint": 0.3, "roughness": 0.8} {
		shown, _ := sampler{incoming: Incoming(nil)}.value(draft, node)
		alone := surface.Complete(shown)
		got := surface.Compile(alone).Evaluator(nil, nil).Evaluate(new(Incoming(nil))).Color
		if problems := surface.Validate(alone); problems.Err() != nil || math.Abs(float64(got[2])-want) > 1e-6 {
			t.Errorf("%s shows as %v, want a blue of %v; the problems are %v", node, got, want, problems)
		}
	}
}

func TestShaderErrorsAreSortedByNode(t *testing.T) {
	got := nodeErrors(diag.Problems{
		{Path: "places.preview.surfaceGraphs.preview.nodes.grain", Message: "no such function"},
		{Path: "places.preview.surfaceGraphs.preview", Message: "too large"},
	})
	if !maps.Equal(got, map[string]string{"grain": "no such function"}) {
		t.Errorf("got %v", got)
	}
}
