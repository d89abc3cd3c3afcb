package wgsl_test

import (
	"fmt"
	"testing"

	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/internal/recipetest"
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
	for format := 1; format <= surface.NewestFormat; format++ {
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
	for _, id := range []string{"moss-limestone", "gilded-porcelain", "breathing-lantern", "masonry", "water", "waving-cloth"} {
		tr.add(dice, id, shipped(t, id), 64)
	}
	tr.agree(t, dice)
}
