package wgsl_test

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/internal/recipetest"
	"github.com/atelier/atelier/world/surface/wgsl"
)

var (
	seed     = flag.Uint64("seed", 1, "the seed of the random recipes")
	catalogs = flag.Int("catalogs", 3, "how many catalogs of random recipes to run on the GPU")
)

func bundleOf(t testing.TB, catalog map[string]*surface.Recipe) *wgsl.Bundle {
	t.Helper()
	bundle, err := wgsl.NewBundle(catalog)
	if err != nil {
		t.Fatal(err)
	}
	return bundle
}

func alone(t testing.TB, recipe *surface.Recipe) *wgsl.Bundle {
	t.Helper()
	return bundleOf(t, map[string]*surface.Recipe{"only": recipe})
}

func shipped(t testing.TB, id string) *surface.Recipe {
	t.Helper()
	gallery := assets.Gallery()
	recipe, problems := surface.Parse(id, gallery[slices.IndexFunc(gallery, func(r assets.Recipe) bool { return r.ID == id })].Source)
	if recipe == nil {
		t.Fatal(problems)
	}
	return recipe
}

// renamed gives every node an ID that would break a shader, were it written there.
func renamed(recipe *surface.Recipe) *surface.Recipe {
	recipe = recipe.Clone()
	for i := range recipe.Nodes {
		node := &recipe.Nodes[i]
		node.ID = "creator-" + node.ID
		operation, _ := surface.Describe(node.Op)
		for _, port := range operation.Ports {
			if link := node.Input(port.Name); link.Node != "" {
				node.SetInput(port.Name, surface.Link{Node: "creator-" + link.Node})
			}
		}
		if node.Path != "" {
			node.Path = "creator */ " + node.Path
		}
	}
	for _, output := range surface.OutputPorts() {
		if id := recipe.Outputs.Get(output.Name); id != "" {
			recipe.Outputs.Set(output.Name, "creator-"+id)
		}
	}
	return recipe
}

func TestNamesAndOrderDoNotReachTheCode(t *testing.T) {
	dice := recipetest.New(*seed)
	for i := range 60 {
		recipe := dice.Recipe(1 + i%2)
		other := renamed(recipe)
		dice.Shuffle(len(other.Nodes), func(a, b int) { other.Nodes[a], other.Nodes[b] = other.Nodes[b], other.Nodes[a] })
		want, got := alone(t, recipe), bundleOf(t, map[string]*surface.Recipe{"creator": other})
		if got.Code != want.Code || !slices.Equal(got.Data, want.Data) || strings.Contains(got.Code, "creator") {
			t.Fatalf("renaming and shuffling changed the shader of\n%s", surface.Marshal(recipe))
		}
	}
}

func TestChangingValuesChangesOnlyTheData(t *testing.T) {
	recipe := shipped(t, "lava")
	before := alone(t, recipe)
	changes := 0
	for i := range recipe.Nodes {
		changed := recipe.Clone()
		switch node := &changed.Nodes[i]; {
		case node.Op == "constant":
			node.Value = surface.Value{Type: node.Value.Type, XYZ: [3]float64{0.123, 0.123, 0.123}}
		case node.Op == "parameter":
			node.Value.XYZ = [3]float64{*node.Max, *node.Max, *node.Max}
		case node.Op == "ramp":
			node.Stops[1].Color[2] = 0.123
		case node.Factor.Value.Type == surface.Float:
			node.Factor.Value = surface.Number(0.123)
		default:
			continue
		}
		changes++
		if after := alone(t, changed); after.Code != before.Code || slices.Equal(after.Data, before.Data) {
			t.Errorf("a new value for %s must change the data and keep the code", recipe.Nodes[i].ID)
		}
	}
	if changes < 8 {
		t.Errorf("only %d values were tried", changes)
	}
}

func TestSourceMapLeadsFromABrokenLineToItsNode(t *testing.T) {
	bundle := bundleOf(t, map[string]*surface.Recipe{"a": shipped(t, "moss-limestone"), "b": shipped(t, "breathing-lantern")})
	lines := strings.Split(bundle.Code, "\n")
	line := 1 + slices.IndexFunc(lines, func(text string) bool { return strings.Contains(text, "(sin(") })
	if recipe, node, ok := bundle.Locate(line); recipe != "b" || node != "rib" || !ok {
		t.Errorf("line %d belongs to %q, %q", line, recipe, node)
	}
	_, err := bundle.Evaluate(device(t), strings.Replace(bundle.Code, "(sin(", "(sine(", 1), []wgsl.Sample{{Recipe: "b"}}, nil)
	if err == nil || !strings.Contains(err.Error(), fmt.Sprint(line)) {
		t.Errorf("the compiler does not blame line %d: %v", line, err)
	}
	if _, _, ok := bundle.Locate(1); ok {
		t.Error("the interface belongs to no recipe")
	}
}

func TestBundleNamesEachInvalidRecipe(t *testing.T) {
	broken := surface.Original()
	broken.Outputs.Roughness = "color"
	_, err := wgsl.NewBundle(map[string]*surface.Recipe{"fine": surface.Original(), "broken": broken, "absent": nil})
	for _, want := range []string{"broken.outputs.roughness", "absent: the recipe is missing"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSlotsDescribeTheirRecipes(t *testing.T) {
	bundle := bundleOf(t, map[string]*surface.Recipe{"cloth": shipped(t, "waving-cloth"), "plain": surface.Original()})
	cloth, plain := bundle.Slots["cloth"], bundle.Slots["plain"]
	if cloth.Index != 1 || !cloth.Offset || !cloth.Animated || cloth.Alpha || cloth.Reach <= 0 || cloth.Reach > 1 {
		t.Errorf("cloth: %+v", cloth)
	}
	if plain.Index != 2 || plain.Offset || plain.Height || plain.Animated || plain.Cost != 0 {
		t.Errorf("plain: %+v", plain)
	}
	for _, entry := range assets.Gallery() {
		if !alone(t, shipped(t, entry.ID)).Slots["only"].Interpreted {
			t.Errorf("%s does not fit the interpreter", entry.ID)
		}
	}
}

func TestStandaloneModuleHoldsAwkwardLiteralsExactly(t *testing.T) {
	literals := []float64{1, math.Copysign(0, -1), 1e-7, 63.999996, -64, 1e-40}
	recipe := &surface.Recipe{Outputs: surface.Outputs{Emission: "small", Offset: "large"}, Nodes: []surface.Node{
		{ID: "small", Op: "constant", Value: surface.Triple(literals[0], literals[1], literals[2])},
		{ID: "large", Op: "constant", Value: surface.Triple(literals[3], literals[4], literals[5])},
	}}
	module, err := wgsl.Standalone(surface.Complete(recipe))
	if err != nil {
		t.Fatal(err)
	}
	const host = `@group(0) @binding(0) var<storage, read_write> result: array<u32, 4>;
@compute @workgroup_size(1) fn main() {
  let glow = surface_main(SurfaceInput()).emission;
  result = array(u32(glow.x == 1.0), u32(glow.y == 0.0), u32(glow.z == 1e-7), u32(surface_data(3u).x == 63.999996));
}`
	output, err := device(t).Compute(module.Code+host, nil, 16, 1)
	if err != nil || !slices.Equal(output, slices.Repeat([]byte{1, 0, 0, 0}, 4)) {
		t.Errorf("got %v, %v from\n%s", output, err, module.Code)
	}
}

func TestStandaloneModuleWithImagesCompiles(t *testing.T) {
	module, err := wgsl.Standalone(probe(surface.Node{Op: "image", Path: "bark.png"}, surface.Vec3))
	if err != nil {
		t.Fatal(err)
	}
	const host = "@group(1) @binding(0) var<storage> unused: u32; @compute @workgroup_size(1) fn main() {}"
	if _, err := device(t).Compute(module.Code+host, nil, 4, 1); err != nil {
		t.Error(err)
	}
}

func TestLanternPulseStaysSmoothAfterADay(t *testing.T) {
	const frame, day, frames = 1.0 / 240, 86_400, 1000
	tr := &trial{catalog: map[string]*surface.Recipe{"lantern": shipped(t, "breathing-lantern")}}
	// The last run crosses a tick of the coarse clock.
	starts := []float64{0, day, 338*256 - 2}
	for _, start := range starts {
		for i := range frames {
			tr.samples = append(tr.samples, wgsl.Sample{Recipe: "lantern", Inputs: surface.Inputs{LocalPosition: [3]float32{0, 0.285, 0}, Time: start + float64(i)*frame}})
		}
	}
	results := tr.onGPU(t)
	evaluator := surface.Compile(tr.catalog["lantern"]).Evaluator(nil, nil)
	for _, sample := range tr.samples {
		results["cpu"] = append(results["cpu"], evaluator.Evaluate(&sample.Inputs))
	}
	for way, surfaces := range results {
		// With time in one float32, a frame this short would change the glow by nothing or by double.
		var largestStep []float64
		for run := range slices.Chunk(surfaces, frames) {
			var step, jerk float64
			for i := 2; i < frames; i++ {
				a, b, c := float64(run[i-2].Emission[0]), float64(run[i-1].Emission[0]), float64(run[i].Emission[0])
				step, jerk = max(step, math.Abs(c-b)), max(jerk, math.Abs(c-2*b+a))
			}
			if largestStep = append(largestStep, step); step == 0 || jerk > largestStep[0]*0.75 {
				t.Errorf("%s, from %g s: steps of %g vary by %g", way, starts[len(largestStep)-1], step, jerk)
			}
		}
	}
}

func TestMossHoldsItsDetailTenKilometresOut(t *testing.T) {
	const points = 200
	dice := recipetest.New(*seed)
	tr := &trial{catalog: map[string]*surface.Recipe{"moss": shipped(t, "moss-limestone")}}
	for i := range points {
		tr.samples = append(tr.samples, wgsl.Sample{Recipe: "moss", Inputs: dice.Inputs()})
		tr.samples[i].Inputs.WorldPosition, tr.samples[i].Inputs.Normal = [3]float32{10_000 + float32(i)*0.002, 0.3, 0.7}, [3]float32{0, -1, 0}
	}
	for way, surfaces := range tr.onGPU(t) {
		if distinct := len(slices.Compact(surfaces)); distinct < points*9/10 {
			t.Errorf("%s: %d points 2 mm apart show only %d colours", way, points, distinct)
		}
	}
}

func BenchmarkBundleOfTheGallery(b *testing.B) {
	catalog := map[string]*surface.Recipe{}
	for _, entry := range assets.Gallery() {
		catalog[entry.ID] = shipped(b, entry.ID)
	}
	for b.Loop() {
		bundleOf(b, catalog)
	}
}

// BenchmarkShading gives the time for the pixels of a 256×256 preview, through each form of the code.
func BenchmarkShading(b *testing.B) {
	dice := recipetest.New(1)
	samples := make([]wgsl.Sample, 256*256)
	for i := range samples {
		samples[i] = wgsl.Sample{Recipe: "only", Inputs: dice.Inputs()}
	}
	for _, id := range []string{"breathing-lantern", "moss-limestone", "marble", "lava"} {
		bundle := alone(b, shipped(b, id))
		for _, way := range []struct{ name, code string }{{"compiled", bundle.Code}, {"interpreted", wgsl.Interpreter()}} {
			b.Run(id+"/"+way.name, func(b *testing.B) {
				shade := func() {
					if _, err := bundle.Evaluate(device(b), way.code, samples, nil); err != nil {
						b.Fatal(err)
					}
				}
				for shade(); b.Loop(); {
					shade()
				}
			})
		}
	}
}
