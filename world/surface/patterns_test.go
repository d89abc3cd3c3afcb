package surface_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/atelier/atelier/world/surface"
)

// onWall is a point of a wall that faces +Z.
func onWall(x, y float32) *surface.Inputs {
	in := surface.DefaultInputs()
	in.Normal, in.LocalNormal, in.View = [3]float32{0, 0, 1}, [3]float32{0, 0, 1}, [3]float32{0, 0, 1}
	in.LocalPosition, in.WorldPosition, in.UV = [3]float32{x, y, 0.3}, [3]float32{x, y, 0.3}, [3]float32{x, -y, 0}
	return &in
}

// reader returns a function that gives a wire's value at a point of the wall.
func reader(t testing.TB, nodes, wire string, images map[string]*image.NRGBA) func(in *surface.Inputs) surface.Value {
	t.Helper()
	recipe := draft(t, nodes, surface.Outputs{})
	recipe.Format = 3
	for id, info := range surface.Check(recipe).Nodes {
		if err := info.Problems.Err(); err != nil {
			t.Fatalf("%s: %v", id, err)
		}
	}
	evaluator := surface.Compile(recipe).Evaluator(nil, images)
	return func(in *surface.Inputs) surface.Value {
		evaluator.Evaluate(in)
		return evaluator.Value(wire)
	}
}

// differences counts the points of a square metre at which two readers disagree, out of 400.
func differences(a, b func(*surface.Inputs) surface.Value, shift float32) (n int) {
	for i := range 400 {
		x, y := float32(i%20)*0.0513-0.5, float32(i/20)*0.0507-0.5
		if !near(a(onWall(x, y)), b(onWall(x*shift, y*shift)), 1e-3) {
			n++
		}
	}
	return n
}

func TestANewPatternShowsWithNothingWiredAndHasItsOwnScaleAndSeed(t *testing.T) {
	for _, op := range []surface.Op{"noise", "fractal", "gradientNoise", "ridged", "cellular", "random", "checker", "brick", "tile", "scatter"} {
		wire := map[surface.Op]string{"brick": "n.cell", "tile": "n.random"}[op]
		if wire == "" {
			wire = "n"
		}
		with := func(scale, seed float64) func(*surface.Inputs) surface.Value {
			node := surface.NewNode("n", op)
			node.Scale.Value = surface.Triple(node.Scale.Value.XYZ[0]*scale, node.Scale.Value.XYZ[0]*scale, 1)
			if seed != 0 {
				node.Seed.Value = surface.Number(seed)
			}
			evaluator := surface.Compile(&surface.Recipe{Nodes: []surface.Node{node}}).Evaluator(nil, nil)
			return func(in *surface.Inputs) surface.Value {
				evaluator.Evaluate(in)
				return evaluator.Value(wire)
			}
		}
		if n := differences(with(1, 0), with(1, 0), 0); n < 150 {
			t.Errorf("%s differs from its middle at only %d points", op, n)
		}
		if n := differences(with(2, 0), with(1, 0), 2); n > 0 {
			t.Errorf("%s at twice the scale differs from one at twice the position at %d points", op, n)
		}
		if n := differences(with(1, 1), with(1, 0), 1); n < 300 && op != "checker" {
			t.Errorf("%s with another seed differs at only %d points", op, n)
		}
	}
}

func TestFiltersMeasureAnyUpstreamValue(t *testing.T) {
	// The dome is −(x² + y²), which passes through a group of plain nodes.
	const dome = `{"id": "p", "op": "input", "source": "%s"}, {"id": "flat", "op": "multiply", "a": "p", "b": [1, 1, 0]},
		{"id": "bowl", "op": "dot", "a": "flat", "b": "flat"}, {"id": "dome", "op": "negate", "a": "bowl"}, {"id": "n", "op": %s}`
	for _, source := range []string{"localPosition", "worldPosition", "uv"} {
		for _, c := range []struct {
			node, wire string
			want       surface.Value
		}{
			{`"slope", "a": "dome"`, "n", surface.Number(1)},
			{`"slope", "a": "dome"`, "n.direction", surface.Triple(-0.6, -0.8, 0)},
			{`"bump", "a": "dome"`, "n", surface.Triple(0.6/math.Sqrt2, 0.8/math.Sqrt2, 1/math.Sqrt2)},
			{`"curvature", "a": "dome", "radius": 0.1, "amount": 2`, "n", surface.Number(0.1)},
			{`"curvature", "a": "bowl", "radius": 0.1, "amount": 2`, "n", surface.Number(-0.1)},
			{`"cavity", "a": "dome", "radius": 0.1, "amount": 2`, "n", surface.Number(0)},
			{`"cavity", "a": "bowl", "radius": 0.1, "amount": 2`, "n.occlusion", surface.Number(0.9)},
			{`"blur", "a": "bowl", "radius": 0.1, "mode": "fast"`, "n", surface.Number(0.255)},
		} {
			if got := reader(t, fmt.Sprintf(dome, source, c.node), c.wire, nil)(onWall(0.3, 0.4)); !near(got, c.want, 1e-3) {
				t.Errorf("%s of %s, %s: got %v, want %v", c.node, source, c.wire, got, c.want)
			}
		}
	}
}

func TestBlurTurnsAnEdgeIntoASlopeWithoutSteps(t *testing.T) {
	read := reader(t, `{"id": "g", "op": "gradient"}, {"id": "edge", "op": "step", "a": "g", "b": 0.5}, {"id": "n", "op": "blur", "a": "edge", "radius": 0.1}`, "n", nil)
	last := read(onWall(-0.12, 0)).XYZ[0]
	for x := float32(-0.12); x < 0.12; x += 0.002 {
		next := read(onWall(x, 0)).XYZ[0]
		if next < last-1e-5 || next > last+0.02 {
			t.Fatalf("at %g it goes from %g to %g", x, last, next)
		}
		last = next
	}
	if first := read(onWall(-0.12, 0)).XYZ[0]; first > 1e-3 || last < 0.999 {
		t.Errorf("it runs from %g to %g", first, last)
	}
}

func TestFiltersOfFiltersAreRefusedByCost(t *testing.T) {
	b := newBuilder(3)
	b.Outputs.Color = b.add(surface.NewNode("", "fractal")).Node
	once := b.chain("color", "blur", 1).Usage().Cost
	if once < 10*72 || once > 11*72+50 {
		t.Errorf("a blur of noise costs %d", once)
	}
	if problems := surface.Validate(b.chain("color", "blur", 30).Recipe); !mentions(problems, "nodes", "units of cost") {
		t.Error(problems)
	}
}

func TestANormalMapFollowsItsCoordinates(t *testing.T) {
	// The map leans to its right and its top, the first twice as far.
	images := map[string]*image.NRGBA{"n.png": {Pix: []byte{213, 170, 213, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}}
	for fields, want := range map[string]surface.Value{
		`"mode": "opengl"`:    surface.Triple(2.0/3, 1.0/3, 2.0/3),
		`"mode": "directx"`:   surface.Triple(2.0/3, -1.0/3, 2.0/3),
		`"scale": [-3, 9, 1]`: surface.Triple(-2.0/3, 1.0/3, 2.0/3),
		`"a": "turned"`:       surface.Triple(-1.0/3, 2.0/3, 2.0/3),
	} {
		nodes := `{"id": "uv", "op": "input", "source": "uv"}, {"id": "turned", "op": "rotate", "a": "uv", "angle": 90},
			{"id": "n", "op": "normalMap", "path": "n.png", ` + fields + `}`
		if got := reader(t, nodes, "n", images)(onWall(0.2, 0.1)); !near(got, want, 0.01) {
			t.Errorf("%s: got %v, want %v", fields, got, want)
		}
	}
}

func TestShadingAddsReliefAndParallax(t *testing.T) {
	recipe := parse(t, `{"format": 3, "parallax": true, "outputs": {"color": "p", "height": "h"},
		"nodes": [{"id": "p", "op": "position"}, {"id": "h", "op": "dot", "a": "p", "b": [0, 0.5, 0]}]}`)
	in := onWall(0.5, 0.2)
	in.View, in.Footprint = [3]float32{0.6, 0, 0.8}, [2]float32{0.01, 0.01}
	got := surface.Compile(recipe).Evaluator(nil, nil).Shade(in)
	if text := fmt.Sprintf("%.3f %.3f", got.Color, got.Normal); text != "[0.575 0.200 0.300] [0.000 -0.447 0.894]" {
		t.Error(text)
	}
}
