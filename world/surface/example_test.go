package surface_test

import (
	"fmt"
	"log"

	"github.com/atelier/atelier/world/surface"
)

func Example() {
	recipe, problems := surface.Parse("fade.recipe.json", []byte(`{"format": 1, "nodes": [
		{"id": "uv", "op": "input", "source": "uv"},
		{"id": "u", "op": "channel", "a": "uv", "axis": "x"},
		{"id": "stone", "op": "constant", "value": [0.6, 0.6, 0.5]},
		{"id": "moss", "op": "constant", "value": [0.1, 0.3, 0.1]},
		{"id": "blend", "op": "mix", "a": "stone", "b": "moss", "factor": "u"},
		{"id": "zero", "op": "constant", "value": 0},
		{"id": "glow", "op": "input", "source": "emission"}],
		"outputs": {"color": "blend", "roughness": "u", "metalness": "zero", "emission": "glow"}}`))
	if err := problems.Err(); err != nil {
		log.Fatal(err)
	}
	evaluator := surface.Compile(recipe).Evaluator(nil, nil)
	for _, u := range []float32{0, 0.5} {
		result := evaluator.Evaluate(&surface.Inputs{UV: [3]float32{u}})
		fmt.Printf("%.2f %.2f\n", result.Color, result.Roughness)
	}
	// Output:
	// [0.60 0.60 0.50] 0.06
	// [0.35 0.45 0.30] 0.50
}

func ExampleCheck() {
	recipe := surface.Original()
	recipe.Format, recipe.Outputs.Roughness = 2, "rougher"
	recipe.Nodes = append(recipe.Nodes, surface.Node{
		ID: "rougher", Op: "add", A: surface.Link{Node: "roughness"}, B: surface.Link{Value: surface.Number(2)},
	})
	analysis := surface.Check(recipe)
	fmt.Println(analysis.Nodes["rougher"].Range)
	fmt.Println(analysis.Outputs["roughness"][0].Message)
	// Output:
	// 2 to 3
	// roughness always clamps: it is 2 to 3, and only 0.06 to 1 is shown
}
