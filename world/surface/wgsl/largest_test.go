package wgsl_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/internal/recipetest"
	"github.com/atelier/atelier/world/surface/wgsl"
)

// largest returns a recipe that uses all of a format's nodes, depth and cost at once.
func largest(format int) *surface.Recipe {
	recipe, limits := surface.Original(), surface.LimitsOf(format)
	recipe.Format = format
	extend := func(output string, node surface.Node) {
		node.ID, node.A = fmt.Sprintf("n%d", len(recipe.Nodes)), surface.Link{Node: recipe.Outputs.Get(output)}
		recipe.Nodes = append(recipe.Nodes, node)
		recipe.Outputs.Set(output, node.ID)
	}
	extend("emission", surface.Node{Op: "noise"})
	noise := surface.Link{Node: recipe.Outputs.Emission}
	recipe.Nodes = append(recipe.Nodes, surface.Node{ID: "grey", Op: "combine", X: noise, Y: noise, Z: noise})
	recipe.Outputs.Emission = "grey"
	for _, output := range []string{"color", "roughness", "metalness", "emission"} {
		for used := recipe.Usage(); used.Nodes < limits.Nodes; used = recipe.Usage() {
			if surface.Check(recipe).Nodes[recipe.Outputs.Get(output)].Depth == limits.Depth {
				break
			}
			switch spare := (limits.Cost - used.Cost) - (limits.Nodes - used.Nodes); {
			case spare > 0 && spare%3 == 0:
				extend(output, surface.Node{Op: "sin"})
			case spare > 0:
				extend(output, surface.Node{Op: "mix", B: surface.Link{Node: output}, Factor: noise})
			default:
				extend(output, surface.Node{Op: "saturate"})
			}
		}
	}
	return recipe
}

func TestTheLargestRecipesAgreeOnCPUAndGPU(t *testing.T) {
	dice := recipetest.New(*seed)
	tr := newTrial(dice)
	for format := 1; format <= 2; format++ {
		recipe := largest(format)
		if got := recipe.Usage(); got != surface.LimitsOf(format) {
			t.Errorf("format %d: the recipe uses only %+v", format, got)
		}
		tr.add(dice, fmt.Sprint("format", format), recipe, 32)
	}
	tr.agree(t, dice)
}

func TestShippedRecipesAgreeOnCPUAndGPU(t *testing.T) {
	dice := recipetest.New(*seed)
	tr := newTrial(dice)
	for _, id := range []string{"moss-limestone", "gilded-porcelain", "breathing-lantern", "masonry", "water", "waving-cloth", "weathered-wall"} {
		tr.add(dice, id, shipped(t, id), 64)
	}
	tr.agree(t, dice)
}

func TestARecipeWithTooManyLiveValuesRunsOnlyCompiled(t *testing.T) {
	recipe := &surface.Recipe{Nodes: []surface.Node{{ID: "time", Op: "input", Source: "time"}}}
	add := func(node surface.Node) surface.Link {
		node.ID = fmt.Sprintf("n%d", len(recipe.Nodes))
		recipe.Nodes = append(recipe.Nodes, node)
		return surface.Link{Node: node.ID}
	}
	// Each phase is held in two parts, from the first sum until the second.
	var phases []surface.Link
	for range 100 {
		phases = append(phases, add(surface.Node{Op: "multiply", A: surface.Link{Node: "time"}, B: surface.Link{Value: surface.Number(0.006)}}))
	}
	for _, output := range []string{"roughness", "metalness"} {
		slices.Reverse(phases)
		terms := slices.Clone(phases)
		for len(terms) > 1 {
			terms = append(terms[2:], add(surface.Node{Op: "add", A: terms[0], B: terms[1]}))
		}
		recipe.Outputs.Set(output, add(surface.Node{Op: "fract", A: terms[0]}).Node)
	}
	tr := &trial{
		catalog: map[string]*surface.Recipe{"crowded": surface.Complete(recipe)},
		samples: []wgsl.Sample{{Recipe: "crowded", Inputs: surface.Inputs{Time: 1, Metalness: 0.75}}},
	}
	results := tr.onGPU(t)
	if bundleOf(t, tr.catalog).Slots["crowded"].Interpreted || results["interpreted"][0].Metalness != 0.75 ||
		math.Abs(float64(results["compiled"][0].Metalness)-0.6) > tolerance {
		t.Errorf("got %+v", results)
	}
}

func TestEveryNodeClampsToATrillionOnTheGPU(t *testing.T) {
	position := surface.Link{Node: "position"}
	recipe := &surface.Recipe{Outputs: surface.Outputs{Offset: "small"}, Nodes: []surface.Node{
		{ID: "position", Op: "input", Source: "worldPosition"},
		{ID: "square", Op: "multiply", A: position, B: position},
		{ID: "small", Op: "scale", A: surface.Link{Node: "square"}, Factor: surface.Link{Value: surface.Number(1e-12)}},
	}}
	tr := &trial{
		catalog: map[string]*surface.Recipe{"square": surface.Complete(recipe)},
		samples: []wgsl.Sample{{Recipe: "square", Inputs: surface.Inputs{WorldPosition: [3]float32{5e5, 1e7, -1e30}}}},
	}
	for way, surfaces := range tr.onGPU(t) {
		if got := fmt.Sprintf("%.3f", surfaces[0].Offset); got != "[0.250 1.000 1.000]" {
			t.Errorf("%s: got %s", way, got)
		}
	}
}

func TestARecipeOf600NodesAgreesOnCPUAndGPU(t *testing.T) {
	recipe := &surface.Recipe{Format: 3, Nodes: []surface.Node{{ID: "n0", Op: "input", Source: "color"}}}
	for i := 1; i < 600; i++ {
		recipe.Nodes = append(recipe.Nodes, surface.Node{
			ID: fmt.Sprint("n", i), Op: []surface.Op{"add", "subtract"}[i%2],
			A: surface.Link{Node: fmt.Sprint("n", i-1)}, B: surface.Link{Value: surface.Number(float64(i%7) / 16)},
		})
	}
	recipe.Outputs.Emission = "n599"
	dice := recipetest.New(*seed)
	tr := newTrial(dice)
	tr.add(dice, "long", recipe, 4)
	tr.agree(t, dice)
}
