package surface_test

import (
	"math"
	"slices"
	"testing"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/world/surface"
)

// errorsAt compares 256 unfiltered samples of each of some pixels with one filtered sample, and with one unfiltered.
func errorsAt(evaluator *surface.Evaluator, pixel float32) (filtered, unfiltered float64) {
	const pixels, side = 40, 16
	level := func(x, y, footprint float32) float64 {
		in := onWall(x, y)
		in.Footprint = [2]float32{footprint, footprint}
		s := evaluator.Evaluate(in)
		return float64(s.Color[0] + s.Color[1] + s.Color[2] + s.Emission[0])
	}
	for i := range pixels {
		x, y := float32(math.Mod(float64(i)*0.7549, 1))*0.7-0.35, float32(math.Mod(float64(i)*0.5698, 1))*0.7-0.35
		var truth float64
		for n := range side * side {
			truth += level(x+((float32(n%side)+0.5)/side-0.5)*pixel, y+((float32(n/side)+0.5)/side-0.5)*pixel, 0) / (side * side)
		}
		filtered += math.Pow(level(x, y, pixel)-truth, 2) / pixels
		unfiltered += math.Pow(level(x, y, 0)-truth, 2) / pixels
	}
	return math.Sqrt(filtered), math.Sqrt(unfiltered)
}

func TestFilteredPatternsAreCloserToSupersampledOnes(t *testing.T) {
	recipes := map[string]*surface.Recipe{}
	for _, entry := range assets.Gallery() {
		if slices.Contains([]string{"breathing-lantern", "crate-planks", "brick", "flagstones", "glazed-tiles", "floorboards"}, entry.ID) {
			recipes[entry.ID] = parse(t, string(entry.Source))
		}
	}
	for name, nodes := range map[string]string{
		"noise":   `"noise", "scale": 9`,
		"ridged":  `"ridged", "scale": 5`,
		"cells":   `"cellular", "jitter": 1, "scale": 9, "feature": "edge"`,
		"random":  `"random", "scale": 30`,
		"checker": `"checker", "scale": 9`,
		"mask":    `"brick", "aspect": 2, "mortar": 0.1, "scale": 9`,
		"dots":    `"shape", "a": "t"}, {"id": "t", "op": "tile", "scale": 9`,
		"scatter": `"shape", "a": "t"}, {"id": "t", "op": "scatter", "scale": 9`,
		"stripes": `"step", "a": "f", "b": 0.7}, {"id": "f", "op": "fract", "a": "x"}, {"id": "p", "op": "position"}, {"id": "x", "op": "dot", "a": "p", "b": [9, 2, 0]`,
	} {
		recipes[name] = parse(t, `{"format": 3, "outputs": {"color": "n"}, "nodes": [{"id": "n", "op": `+nodes+`}]}`)
	}
	for name, recipe := range recipes {
		evaluator := surface.Compile(recipe).Evaluator(nil, nil)
		for _, pixel := range []float32{0.04, 0.2} {
			filtered, unfiltered := errorsAt(evaluator, pixel)
			t.Logf("%s at %g m: %.3f filtered, %.3f unfiltered", name, pixel, filtered, unfiltered)
			if filtered >= unfiltered {
				t.Errorf("%s, in pixels %g m wide, is off by %.3f filtered and by %.3f unfiltered", name, pixel, filtered, unfiltered)
			}
		}
	}
}
