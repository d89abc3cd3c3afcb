package main

import (
	"github.com/atelier/atelier/viewport/compute"
	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/wgsl"
)

type recipeEvalCommand struct {
	recipeUse
	On    string   `enum:"cpu,gpu" default:"cpu" help:"Where to evaluate: cpu, or gpu to dispatch the generated WGSL."`
	Input []string `sep:"none" placeholder:"SOURCE=V[,V,V]" help:"Set an input, such as uv=0.5,0,0 or time=2."`
	Nodes bool     `help:"Also print each node's value, computed on the CPU, and its range."`
}

// evaluation leaves out the optional outputs that a recipe does not wire.
type evaluation struct {
	Color     [3]float32             `json:"color"`
	Roughness float32                `json:"roughness"`
	Metalness float32                `json:"metalness"`
	Emission  [3]float32             `json:"emission"`
	Height    *float32               `json:"height,omitempty"`
	Alpha     *float32               `json:"alpha,omitempty"`
	Offset    *[3]float32            `json:"offset,omitempty"`
	Normal    *[3]float32            `json:"normal,omitempty"`
	Occlusion *float32               `json:"occlusion,omitempty"`
	Nodes     map[string]nodeReading `json:"nodes,omitempty"`
}

type nodeReading struct {
	Value surface.Value `json:"value"`
	Range string        `json:"range"`
}

func (c *recipeEvalCommand) Run(terminal *console) error {
	inputs := surface.DefaultInputs()
	for _, flag := range c.Input {
		source, value, err := namedValue("--input", flag)
		if err != nil {
			return err
		}
		if err := inputs.Set(surface.Source(source), value); err != nil {
			return usageError("--input: " + err.Error())
		}
	}
	recipe, err := c.load(terminal)
	if err != nil {
		return err
	}
	evaluator := surface.Compile(recipe.Recipe).Evaluator(recipe.overrides, recipe.images)
	result := evaluator.Evaluate(&inputs)
	if c.On == "gpu" {
		if result, err = recipe.dispatch(inputs); err != nil {
			return err
		}
	}
	report := evaluation{
		Color: result.Color, Roughness: result.Roughness, Metalness: result.Metalness, Emission: result.Emission,
		Height: ifWired(recipe.Outputs.Height, result.Height), Alpha: ifWired(recipe.Outputs.Alpha, result.Alpha),
		Offset: ifWired(recipe.Outputs.Offset, result.Offset), Normal: ifWired(recipe.Outputs.Normal, result.Normal),
		Occlusion: ifWired(recipe.Outputs.Occlusion, result.Occlusion), Nodes: map[string]nodeReading{},
	}
	if c.Nodes {
		for id, info := range surface.Check(recipe.Recipe).Nodes {
			report.Nodes[id] = nodeReading{evaluator.Value(id), info.Range.String()}
		}
	}
	return terminal.printJSON(report)
}

// dispatch runs the recipe's generated WGSL at one point.
func (r *usedRecipe) dispatch(inputs surface.Inputs) (surface.Surface, error) {
	if r.Kind == surface.LookKind {
		return surface.Surface{}, usageError("a look needs a picture on the GPU: use atelier recipe preview")
	}
	bundle, err := wgsl.NewBundle(map[string]*surface.Recipe{"recipe": r.Recipe})
	if err != nil {
		return surface.Surface{}, err
	}
	device, err := compute.Open()
	if err != nil {
		return surface.Surface{}, err
	}
	defer device.Close()
	results, err := bundle.Evaluate(device, bundle.Code, []wgsl.Sample{{Recipe: "recipe", Overrides: r.overrides, Inputs: inputs}}, r.images)
	if err != nil {
		return surface.Surface{}, err
	}
	return results[0], nil
}

func ifWired[T any](node string, value T) *T {
	if node == "" {
		return nil
	}
	return &value
}
