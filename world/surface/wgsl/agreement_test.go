package wgsl_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/atelier/atelier/viewport/compute"
	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/internal/ops"
	"github.com/atelier/atelier/world/surface/internal/program"
	"github.com/atelier/atelier/world/surface/internal/recipetest"
	"github.com/atelier/atelier/world/surface/wgsl"
)

var openDevice = sync.OnceValues(compute.Open)

func device(t testing.TB) *compute.Device {
	t.Helper()
	d, err := openDevice()
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// trial is a catalog and points at which to evaluate it.
type trial struct {
	catalog map[string]*surface.Recipe
	samples []wgsl.Sample
	images  map[string]*image.NRGBA
}

func newTrial(dice *recipetest.Dice) *trial {
	return &trial{catalog: map[string]*surface.Recipe{}, images: dice.Images()}
}

func (tr *trial) add(dice *recipetest.Dice, id string, recipe *surface.Recipe, points int) {
	tr.catalog[id] = recipe
	for range points {
		in := dice.Inputs()
		in.Footprint = dice.Footprint()
		tr.samples = append(tr.samples, wgsl.Sample{Recipe: id, Overrides: dice.Overrides(recipe), Inputs: in})
	}
}

// onGPU returns the results of the compiled code and of the interpreter.
func (tr *trial) onGPU(t *testing.T) map[string][]surface.Surface {
	t.Helper()
	bundle := bundleOf(t, tr.catalog)
	results := map[string][]surface.Surface{}
	for way, code := range map[string]string{"compiled": bundle.Code, "interpreted": wgsl.Interpreter()} {
		var err error
		if results[way], err = bundle.Evaluate(device(t), code, tr.samples, tr.images); err != nil {
			t.Fatalf("%s: %v", way, err)
		}
	}
	return results
}

const tolerance = 1e-3

// agree compares all three ways wherever rounding cannot decide the result, which must be most places.
func (tr *trial) agree(t *testing.T, dice *recipetest.Dice) {
	t.Helper()
	results, programs := tr.onGPU(t), map[string]*surface.Program{}
	for id, recipe := range tr.catalog {
		programs[id] = surface.Compile(recipe)
	}
	var compared, total int
	var worst float64
	for i, sample := range tr.samples {
		want := recipetest.Numbers(programs[sample.Recipe].Evaluator(sample.Overrides, tr.images).Evaluate(&sample.Inputs))
		for n, spread := range sensitivity(dice, programs[sample.Recipe].Lowered(), &sample, tr.images) {
			if total++; spread > tolerance {
				continue
			}
			compared++
			for way, surfaces := range results {
				got := recipetest.Numbers(surfaces[i])
				difference := math.Abs(float64(got[n] - want[n]))
				if !(difference <= tolerance) {
					t.Fatalf("%s, %s, number %d:\n got %v\nwant %v\nat %+v\n%s", sample.Recipe, way, n, got, want, sample, surface.Marshal(tr.catalog[sample.Recipe]))
				}
				worst = max(worst, difference)
			}
		}
	}
	t.Logf("%d recipes, %d of %d numbers compared, worst difference %.2g", len(tr.catalog), compared, total, worst)
	if compared*4 < total*3 {
		t.Errorf("only %d of %d numbers were steady enough to compare", compared, total)
	}
}

// sensitivity is how far each output moves when every step is rounded worse than a GPU rounds it.
// It is large beside a jump, as in fract or step, where two correct machines may differ.
func sensitivity(dice *recipetest.Dice, p *program.Program, sample *wgsl.Sample, images map[string]*image.NRGBA) (spread [17]float32) {
	const rounds, jitter = 16, 2e-6
	exact := runSteps(p, sample, images, func(v ops.Vector, _ bool) ops.Vector { return v })
	for range rounds {
		shaken := runSteps(p, sample, images, func(v ops.Vector, approximate bool) ops.Vector {
			shake := func(x float32) float32 {
				size := float32(math.Abs(float64(x)))
				if approximate {
					size++
				}
				return x + size*jitter*(dice.Float32()*2-1)
			}
			if v == ops.Splat(v.X) {
				return ops.Splat(shake(v.X))
			}
			return ops.Vector{X: shake(v.X), Y: shake(v.Y), Z: shake(v.Z)}
		})
		for n := range spread {
			spread[n] = max(spread[n], shaken[n]-exact[n], exact[n]-shaken[n])
		}
	}
	return spread
}

func runSteps(p *program.Program, sample *wgsl.Sample, images map[string]*image.NRGBA, round func(v ops.Vector, approximate bool) ops.Vector) [17]float32 {
	in := ops.Inputs(sample.Inputs)
	in.Frame()
	values := make([]ops.Vector, len(p.Steps))
	for _, i := range p.Needed(p.Outputs[:]...) {
		switch step := &p.Steps[i]; step.Kind {
		case program.Zero:
		case program.Input:
			values[i] = ops.Sources[step.Index].Read(&in)
		case program.Constant, program.Literal:
			values[i] = p.Constant(step)
		case program.Parameter:
			values[i] = p.Parameters[step.Index].Resolve(sample.Overrides)
		case program.Compute:
			call := p.Call(step, values, images)
			for _, operand := range []**ops.Vector{&call.A, &call.B, &call.C, &call.D, &call.F} {
				*operand = new(round(**operand, false))
			}
			values[i] = round(step.Kernel.CPU(&call), step.Kernel.Heavy).Bounded()
		}
	}
	var numbers []float32
	for i, output := range ops.Outputs {
		xyz := values[p.Outputs[i]].Clamp(output.Low, output.High).Array()
		if i == ops.Normal {
			xyz = ops.FromArray(xyz).UnitOr(ops.Vector{}).Array()
		}
		if numbers = append(numbers, xyz[0]); output.Type == ops.Vec3 {
			numbers = append(numbers, xyz[1:]...)
		}
	}
	return [17]float32(numbers)
}

func TestRandomRecipesAgreeOnCPUAndGPU(t *testing.T) {
	dice := recipetest.New(*seed)
	for i := range *catalogs {
		format, tr := 1+i%3, newTrial(dice)
		for n := range 8 / format {
			tr.add(dice, fmt.Sprintf("format%d-%d", format, n), dice.Recipe(format), 32)
		}
		tr.agree(t, dice)
	}
}

// probe wires one node to the point's inputs, and its result to the outputs with the widest clamps.
func probe(node surface.Node, shared surface.Type) *surface.Recipe {
	operation, _ := surface.Describe(node.Op)
	node.ID = "probed"
	recipe := &surface.Recipe{}
	for i, port := range operation.Ports {
		sources := []surface.Source{"roughness", "metalness", "alpha", "time", "roughness", "occlusion"}
		if port.Type == surface.Vec3 || port.Type == surface.Any && shared == surface.Vec3 {
			sources = []surface.Source{"worldPosition", "normal", "localPosition", "view", "color", "vertexColor"}
		}
		recipe.Nodes = append(recipe.Nodes, surface.Node{ID: port.Name, Op: "input", Source: sources[i]})
		if i == 0 && sources[0] == "roughness" {
			// A value that changes across the pixel shows the filtering too.
			recipe.Nodes = []surface.Node{{ID: "uv", Op: "input", Source: "uv"}, {ID: port.Name, Op: "channel", A: surface.Link{Node: "uv"}, Axis: "x"}}
		}
		node.SetInput(port.Name, surface.Link{Node: port.Name})
	}
	recipe.Nodes = append(recipe.Nodes, node)
	if surface.Check(recipe).Nodes[node.ID].Type == surface.Vec3 {
		recipe.Outputs = surface.Outputs{Emission: node.ID, Offset: node.ID}
	} else {
		recipe.Outputs = surface.Outputs{Height: node.ID}
	}
	for i, result := range operation.Results[min(1, len(operation.Results)):] {
		output := []string{"metalness", "alpha", "occlusion"}[i]
		if result.Type == surface.Vec3 {
			output = "color"
		}
		recipe.Outputs.Set(output, node.ID+"."+result.Name)
	}
	return surface.Complete(recipe)
}

// probes covers every operation with every choice of each of its settings.
func probes(dice *recipetest.Dice) (trials []*trial) {
	// Mesa's software driver gives up on a switch of 80 cases.
	const mostRecipes = 32
	var tr *trial
	for _, operation := range surface.OperationsFor(surface.SurfaceKind) {
		if tr == nil || len(tr.catalog) >= mostRecipes {
			tr = newTrial(dice)
			trials = append(trials, tr)
		}
		tr.add(dice, operation.Name, probe(dice.Settings(operation.Name, surface.Vec3), surface.Vec3), 32)
		for _, setting := range operation.Settings {
			for _, choice := range setting.Choices {
				node := dice.Settings(operation.Name, surface.Float)
				if node.SetChoice(setting.Name, choice); node.Path != "" {
					node.Path = "tall.png"
				}
				tr.add(dice, operation.Name+"-"+choice, probe(node, surface.Float), 32)
			}
		}
	}
	return trials
}

func TestEveryOperationAgreesOnCPUAndGPU(t *testing.T) {
	dice := recipetest.New(*seed)
	for _, tr := range probes(dice) {
		tr.agree(t, dice)
	}
}

func TestExtremeValuesStayFiniteOnTheGPU(t *testing.T) {
	dice := recipetest.New(*seed)
	for _, tr := range probes(dice) {
		dice.Extreme = true
		for i := range tr.samples {
			tr.samples[i].Inputs = dice.Inputs()
			tr.samples[i].Inputs.Footprint = dice.Footprint()
		}
		for way, surfaces := range tr.onGPU(t) {
			for i, result := range surfaces {
				if numbers := recipetest.Numbers(result); slices.ContainsFunc(numbers[:], func(x float32) bool { return !(x >= -4 && x <= 20) }) {
					t.Fatalf("%s: %+v gives %+v", way, tr.samples[i], result)
				}
			}
		}
	}
}

func TestReliefAndParallaxAgreeOnCPUAndGPU(t *testing.T) {
	dice := recipetest.New(*seed)
	tr := newTrial(dice)
	for _, parallax := range []bool{false, true} {
		hills := surface.Link{Node: "hills"}
		tr.add(dice, fmt.Sprint(parallax), &surface.Recipe{
			Format: 3, Parallax: parallax, Outputs: surface.Outputs{Color: "hills", Height: "height"},
			Nodes: []surface.Node{surface.NewNode("hills", "noise"), {ID: "height", Op: "multiply", A: hills, B: surface.Link{Value: surface.Number(0.1)}}},
		}, 64)
	}
	for i := range tr.samples {
		in := &tr.samples[i].Inputs
		in.Footprint, in.Size, in.Normal = [2]float32{0.02, 0.05}, [3]float32{1, 1, 1}, ops.FromArray(in.Normal).UnitOr(ops.Vector{}).Array()
	}
	bundle := bundleOf(t, tr.catalog)
	for way, code := range map[string]string{"compiled": bundle.Code, "interpreted": wgsl.Interpreter()} {
		surfaces, err := bundle.Shade(device(t), code, tr.samples, nil)
		if err != nil {
			t.Fatal(err)
		}
		for i, sample := range tr.samples {
			got, want := recipetest.Numbers(surfaces[i]), recipetest.Numbers(surface.Compile(tr.catalog[sample.Recipe]).Evaluator(nil, nil).Shade(&sample.Inputs))
			for n := range got {
				if !(math.Abs(float64(got[n]-want[n])) <= tolerance) {
					t.Fatalf("%s, with parallax %s:\n got %v\nwant %v", way, sample.Recipe, got, want)
				}
			}
		}
	}
}

func TestANormalOfNoLengthLeavesTheIncomingOne(t *testing.T) {
	dice := recipetest.New(*seed)
	tr := newTrial(dice)
	tr.add(dice, "none", &surface.Recipe{
		Format: 3, Nodes: []surface.Node{{ID: "zero", Op: "constant", Value: surface.Number(0)}}, Outputs: surface.Outputs{Normal: "zero"},
	}, 1)
	tr.samples[0].Inputs.Normal = [3]float32{0, 0, -0.5}
	tr.agree(t, dice)
	if got := tr.onGPU(t)["compiled"][0].Normal; got[2] > -0.999 {
		t.Errorf("got %v", got)
	}
}
