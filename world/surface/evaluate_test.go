package surface_test

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/internal/recipetest"
)

func near(got, want surface.Value, within float64) bool {
	for i := range got.XYZ {
		if !(math.Abs(got.XYZ[i]-want.XYZ[i]) <= within*max(1, math.Abs(want.XYZ[i]))) {
			return false
		}
	}
	return got.Type == want.Type
}

func TestEachOperationGivesItsDocumentedValue(t *testing.T) {
	number, triple := surface.Number, surface.Triple
	const greys = `"stops": [{"at": 0.2, "color": [0, 0, 0]}, {"at": 0.6, "color": [1, 2, 4]}]`
	const wall = `"aspect": 2, "mortar": 0.1`
	pictures := map[string]*image.NRGBA{"p.png": {Pix: []byte{188, 0, 255, 51, 0, 0, 0, 255}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}}
	tried := map[surface.Op]bool{}
	// These have tests of their own.
	for _, op := range []surface.Op{"noise", "fractal", "gradientNoise", "ridged", "random", "blur", "slope", "curvature", "cavity", "bump"} {
		tried[op] = true
	}
	for node, want := range map[string]surface.Value{
		`"constant", "value": [1, -2, 3]`:                                 triple(1, -2, 3),
		`"parameter", "value": 0.25`:                                      number(0.25),
		`"input", "source": "uv"`:                                         triple(0.25, 0.75, 0),
		`"input", "source": "time"`:                                       number(36000.5),
		`"add", "a": [1, 2, 3], "b": 0.5`:                                 triple(1.5, 2.5, 3.5),
		`"subtract", "a": 1, "b": 3`:                                      number(-2),
		`"multiply", "a": [1, 2, 3], "b": [2, 0, -1]`:                     triple(2, 0, -3),
		`"divide", "a": [1, 1, 0], "b": [4, 0, 0]`:                        triple(0.25, 0, 0),
		`"power", "a": [-2, 0, 9], "b": [3, -1, 0.5]`:                     triple(8, 0, 3),
		`"power", "a": 64, "b": 64`:                                       number(1e12),
		`"min", "a": [1, 5, 3], "b": 2`:                                   triple(1, 2, 2),
		`"max", "a": [1, 5, 3], "b": 2`:                                   triple(2, 5, 3),
		`"abs", "a": [-1, 0, 2]`:                                          triple(1, 0, 2),
		`"floor", "a": [-0.5, 1, 1.9]`:                                    triple(-1, 1, 1),
		`"fract", "a": [-0.25, 2, 1.5]`:                                   triple(0.75, 0, 0.5),
		`"sin", "a": [1, -20, 63]`:                                        triple(math.Sin(1), math.Sin(-20), math.Sin(63)),
		`"mix", "a": 2, "b": 4, "factor": 0.25`:                           number(2.5),
		`"mix", "a": 2, "b": 4, "factor": 9`:                              number(4),
		`"mix", "a": 2, "b": 4, "factor": -9`:                             number(2),
		`"saturate", "a": [-1, 0.5, 2]`:                                   triple(0, 0.5, 1),
		`"step", "a": [0, 1, 2], "b": 1`:                                  triple(0, 1, 1),
		`"smoothstep", "a": 1, "low": [0, 4, 1], "high": [4, 0, 1]`:       triple(0.15625, 0.84375, 1),
		`"ramp", "a": 0.3, ` + greys:                                      triple(0.25, 0.5, 1),
		`"ramp", "a": 7, ` + greys:                                        triple(1, 2, 4),
		`"scale", "a": [1, 2, 3], "factor": -2`:                           triple(-2, -4, -6),
		`"dot", "a": [1, 2, 3], "b": [4, -5, 6]`:                          number(12),
		`"length", "a": [2, -3, 6]`:                                       number(7),
		`"normalize", "a": [0, -3, 4]`:                                    triple(0, -0.6, 0.8),
		`"normalize", "a": 0`:                                             triple(0, 0, 0),
		`"channel", "a": [1, 2, 3], "axis": "z"`:                          number(3),
		`"combine", "x": 1, "y": 2, "z": 3`:                               triple(1, 2, 3),
		`"project", "a": [1, 2, 3], "b": [-1, 0, 0]`:                      triple(3, 2, 1),
		`"project", "a": [1, 2, 3], "b": [0, 1, 0]`:                       triple(1, 3, 2),
		`"cellular", "a": [0.8, 0.1, 7], "jitter": 0, "space": "plane"`:   number(0.5),
		`"checker", "a": [-0.5, 0.5, 0.5]`:                                number(1),
		`"checker", "a": [1.5, 1.5, 0.5]`:                                 number(0),
		`"brick", "a": [2, 0.5, 0], ` + wall:                              number(0),
		`"brick", "a": [2, 1.5, 0], ` + wall:                              number(1),
		`"brick", "a": [2, 1.5, 0], "bond": "stack", ` + wall:             number(0),
		`"fresnel", "factor": 2`:                                          number(0.16),
		`"image", "a": [1.25, 0, 0], "path": "p.png"`:                     triple(0.502886, 0, 1),
		`"image", "a": [0.5, 0, 0], "path": "p.png", "content": "data"`:   triple(94.0/255, 0, 0.5),
		`"image", "a": [0.25, 0, 0], "path": "p.png", "content": "alpha"`: number(0.2),
		`"image", "a": 0, "path": "gone.png"`:                             triple(1, 1, 1),

		`"multiplyAdd", "a": [1, 2, 3], "b": 2, "offset": 100`:                      triple(102, 104, 106),
		`"oneMinus", "a": 0.25`:                                                     number(0.75),
		`"negate", "a": [1, -2, 0]`:                                                 triple(-1, 2, 0),
		`"sign", "a": [-3, 0, 0.1]`:                                                 triple(-1, 0, 1),
		`"ceil", "a": [-1.5, 1, 1.1]`:                                               triple(-1, 1, 2),
		`"round", "a": [0.3, 0.125, -0.4], "b": 0.25`:                               triple(0.25, 0.25, -0.5),
		`"modulo", "a": [5, -1, 4], "b": 4`:                                         triple(1, 3, 0),
		`"pingPong", "a": [0.25, 1.25, -0.5]`:                                       triple(0.25, 0.75, 0.5),
		`"sqrt", "a": [9, 0, -4]`:                                                   triple(3, 0, 0),
		`"exp", "a": 2`:                                                             number(math.Exp(2)),
		`"log", "a": 100`:                                                           number(math.Log(100)),
		`"cos", "a": 1`:                                                             number(math.Cos(1)),
		`"tan", "a": 1`:                                                             number(math.Tan(1)),
		`"asin", "a": [0.5, -1, 7]`:                                                 triple(math.Pi/6, -math.Pi/2, math.Pi/2),
		`"acos", "a": [0.5, -1, 7]`:                                                 triple(math.Pi/3, math.Pi, 0),
		`"atan2", "a": [1, -1, 0], "b": [-1, 0, 0]`:                                 triple(3*math.Pi/4, -math.Pi/2, 0),
		`"clamp", "a": [0, 3, 9], "low": 2, "high": 4`:                              triple(2, 3, 4),
		`"compare", "a": [0, 1, 2], "b": 1`:                                         triple(0, 0, 1),
		`"compare", "a": [0, 1, 2], "b": 1, "mode": "less"`:                         triple(1, 0, 0),
		`"compare", "a": [0, 1, 2], "b": 1, "mode": "atMost"`:                       triple(1, 1, 0),
		`"compare", "a": [0, 1, 2], "b": 1, "mode": "equal"`:                        triple(0, 1, 0),
		`"select", "a": 3, "b": 7, "factor": 0.6`:                                   number(7),
		`"levels", "a": 0.3, "low": 0.2, "high": 0.6, "gamma": 2`:                   number(0.5),
		`"curves", "a": [0.25, 0.5, 2], "points": [[0, 0], [0.5, 1], [1, 0.5]]`:     triple(0.625, 1, 0.5),
		`"blend", "a": 0.5, "b": 0.5, "factor": 0.5`:                                number(0.375),
		`"blend", "a": 0.5, "b": 0.5, "mode": "screen"`:                             number(0.75),
		`"blend", "a": [0.25, 0.5, 0.75], "b": 0.2, "mode": "overlay"`:              triple(0.1, 0.2, 0.6),
		`"blend", "a": 0.25, "b": 1, "mode": "softLight"`:                           number(0.4375),
		`"blend", "a": 0.25, "b": 0.5, "mode": "dodge"`:                             number(0.5),
		`"blend", "a": 0.75, "b": 0.5, "mode": "burn"`:                              number(0.5),
		`"hsv", "a": [1, 0, 0], "hue": 0.5, "saturation": 0.5, "brightness": 2`:     triple(1, 2, 2),
		`"toHsv", "a": [0.5, 0.25, 1]`:                                              triple(13.0/18, 0.75, 1),
		`"fromHsv", "a": [0.25, 1, 0.5]`:                                            triple(0.25, 0.5, 0),
		`"luminance", "a": [0, 1, 0]`:                                               number(0.7152),
		`"cross", "a": [1, 2, 3], "b": [4, 5, 6]`:                                   triple(-3, 6, -3),
		`"distance", "a": [4, 5, 1], "b": 1`:                                        number(5),
		`"reflect", "a": [1, -2, 3]`:                                                triple(1, 2, 3),
		`"position"`:                                                                triple(2, 4, 6),
		`"position", "space": "plane"`:                                              triple(6, 4, 2),
		`"position", "mode": "world", "space": "plane"`:                             triple(7, 9, 8),
		`"rotate", "a": [2, 1, 5], "angle": 90, "center": 1`:                        triple(1, 2, 5),
		`"rotate", "a": [0, 0, 1], "angle": 90, "axis": "y"`:                        triple(1, 0, 0),
		`"transform", "a": [1, 3, 0], "offset": [1, 1, 0], "angle": 90, "scale": 4`: triple(0.5, 0, 0),
		`"warp", "a": [1, 2, 3], "b": [1, 0.5, 0], "amount": 2`:                     triple(2, 2, 2),
		`"polar", "a": [0, 2, 5]`:                                                   triple(0.75, 2, 5),
		`"tile", "a": [0.3, 0.6, 5], "scale": 2, "offset": 0.5`:                     triple(-0.4, -0.3, 0),
		`"scatter", "a": [0.3, 0.6, 5], "jitter": 0, "angle": 0, "amount": 0`:       triple(-0.2, 0.1, 0),
		`"shape", "a": [0.3, 0.3, 9]`:                                               number(0),
		`"shape", "a": [0.3, 0.3, 9], "mode": "square"`:                             number(1),
		`"gradient", "a": [9, 0.25, 0], "angle": 90`:                                number(0.75),
		`"gradient", "a": [0, 0.125, 3], "mode": "radial"`:                          number(0.75),
		`"normalMap", "path": "p.png", "a": 0.25, "amount": 0`:                      triple(0, 1, 0),

		`"remap", "a": [1, 3, 9], "low": 2, "high": 4, "toLow": 10, "toHigh": 20`: triple(10, 15, 20),
	} {
		recipe := draft(t, `{"id": "n", "op": `+node+`}`, surface.Outputs{})
		evaluator := surface.Compile(recipe).Evaluator(nil, pictures)
		evaluator.Evaluate(&surface.Inputs{
			UV: [3]float32{0.25, 0.75, 9}, Normal: [3]float32{0, 1, 0}, View: [3]float32{0.8, 0.6, 0}, Time: 36000.5,
			LocalPosition: [3]float32{1, 2, 3}, Size: [3]float32{2, 2, 2}, LocalNormal: [3]float32{1, 0, 0}, WorldPosition: [3]float32{7, 8, 9},
		})
		if got := evaluator.Value("n"); !near(got, want, 2e-6) {
			t.Errorf("%s: got %v, want %v", node, got, want)
		}
		tried[recipe.Nodes[0].Op] = true
	}
	for _, operation := range surface.OperationsFor(surface.SurfaceKind) {
		if !tried[surface.Op(operation.Name)] {
			t.Errorf("%s has no case", operation.Name)
		}
	}
}

func TestNoiseIsSmoothCentredAndFillsItsRange(t *testing.T) {
	for _, node := range []string{`"noise"`, `"fractal", "gain": 0.5, "octaves": 4`, `"gradientNoise"`, `"ridged"`} {
		recipe := draft(t, `{"id": "p", "op": "input", "source": "worldPosition"}, {"id": "n", "a": "p", "op": `+node+`}`, surface.Outputs{Metalness: "n"})
		evaluator, dice := surface.Compile(recipe).Evaluator(nil, nil), recipetest.New(1)
		const points, step = 20_000, 1e-3
		least, most, sum, steepest := 1.0, 0.0, 0.0, 0.0
		for range points {
			in := surface.Inputs{WorldPosition: [3]float32{float32(dice.IntN(80)-40) - step/2, dice.Float32() * 80, dice.Float32() * -80}}
			before := float64(evaluator.Evaluate(&in).Metalness)
			in.WorldPosition[0] += step
			after := float64(evaluator.Evaluate(&in).Metalness)
			least, most, sum, steepest = min(least, after), max(most, after), sum+after, max(steepest, math.Abs(after-before)/step)
		}
		if least > 0.1 || most < 0.9 || math.Abs(sum/points-0.5) > 0.01 || steepest > 6 {
			t.Errorf("%s: from %g to %g, mean %g, slope %g across cell borders", node, least, most, sum/points, steepest)
		}
	}
}

func TestOutputsClamp(t *testing.T) {
	recipe := draft(t, `{"id": "v", "op": "input", "source": "worldPosition"}, {"id": "f", "op": "channel", "a": "v", "axis": "x"}`,
		surface.Outputs{Color: "v", Roughness: "f", Metalness: "f", Emission: "v", Height: "f", Alpha: "f", Offset: "v"})
	all := func(x float32) [3]float32 { return [3]float32{x, x, x} }
	for x, want := range map[float32]surface.Surface{
		99:  {Color: all(4), Roughness: 1, Metalness: 1, Emission: all(20), Height: 1, Alpha: 1, Offset: all(4)},
		-99: {Roughness: 0.06, Height: -1, Offset: all(-4)},
	} {
		if got := surface.Compile(recipe).Evaluator(nil, nil).Evaluate(&surface.Inputs{WorldPosition: all(x)}); got != want {
			t.Errorf("at %g: got %+v, want %+v", x, got, want)
		}
	}
}

func TestEveryNodeClampsToATrillion(t *testing.T) {
	recipe := draft(t, `{"id": "p", "op": "input", "source": "worldPosition"}, {"id": "square", "op": "multiply", "a": "p", "b": "p"},
		{"id": "negative", "op": "scale", "a": "square", "factor": -64}, {"id": "dot", "op": "dot", "a": "negative", "b": "square"}`, surface.Outputs{})
	evaluator := surface.Compile(recipe).Evaluator(nil, nil)
	evaluator.Evaluate(&surface.Inputs{WorldPosition: [3]float32{1e4, 1e7, -1e30}})
	for id, want := range map[string]surface.Value{
		"p": surface.Triple(1e4, 1e7, -1e12), "square": surface.Triple(1e8, 1e12, 1e12),
		"negative": surface.Triple(-64e8, -1e12, -1e12), "dot": surface.Number(-1e12),
	} {
		if got := evaluator.Value(id); !near(got, want, 1e-6) {
			t.Errorf("%s: got %v, want %v", id, got, want)
		}
	}
}

func TestOverridesAreHeldToTheirRangeAndType(t *testing.T) {
	program := surface.Compile(draft(t, `{"id": "wear", "op": "parameter", "value": 0.5, "min": 0.25, "max": 0.75}`, surface.Outputs{Metalness: "wear"}))
	for override, want := range map[surface.Value]float32{{}: 0.5, surface.Number(0.3): 0.3, surface.Number(9): 0.75, surface.Triple(0, 0, 0): 0.5} {
		if got := program.Evaluator(map[string]surface.Value{"wear": override}, nil).Evaluate(&surface.Inputs{}).Metalness; got != want {
			t.Errorf("%v gives %g, want %g", override, got, want)
		}
	}
}

func TestSetReachesEverySource(t *testing.T) {
	for _, source := range surface.Source("").Values() {
		var in surface.Inputs
		if err := in.Set(surface.Source(strings.ToUpper(source)), surface.Number(0.5)); err != nil {
			t.Fatal(err)
		}
		evaluator := surface.Compile(draft(t, `{"id": "n", "op": "input", "source": "`+source+`"}`, surface.Outputs{})).Evaluator(nil, nil)
		if evaluator.Evaluate(&in); evaluator.Value("n").XYZ[1] != 0.5 {
			t.Errorf("%s reads %v", source, evaluator.Value("n"))
		}
	}
}

func TestValuesStayFiniteWhateverTheInputs(t *testing.T) {
	dice := recipetest.New(2)
	dice.Extreme = true
	nan, infinity := float32(math.NaN()), float32(math.Inf(1))
	for range 300 {
		recipe := dice.Recipe(3)
		evaluator, in := surface.Compile(recipe).Evaluator(dice.Overrides(recipe), dice.Images()), dice.Inputs()
		in.Normal, in.WorldPosition[0], in.UV[0], in.Alpha, in.Time = [3]float32{nan, nan, nan}, -infinity, infinity, nan, math.Inf(1)
		in.Footprint = dice.Footprint()
		for _, x := range recipetest.Numbers(evaluator.Shade(&in)) {
			if !(x >= -4 && x <= 20) {
				t.Fatalf("an output is %g in\n%s", x, surface.Marshal(recipe))
			}
		}
		for _, node := range recipe.Nodes {
			if xyz := evaluator.Value(node.ID).XYZ; !(math.Abs(xyz[0])+math.Abs(xyz[1])+math.Abs(xyz[2]) <= 3e12) {
				t.Fatalf("%s is %v in\n%s", node.ID, xyz, surface.Marshal(recipe))
			}
		}
	}
}
