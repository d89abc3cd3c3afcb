package bake_test

import (
	"image"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/assets/bake"
	"github.com/atelier/atelier/world/surface"
)

func sample(t testing.TB, name string) *surface.Recipe {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name + ".recipe.json")
	if err != nil {
		t.Fatal(err)
	}
	recipe, problems := surface.Parse(name, text)
	if recipe == nil {
		t.Fatal(problems)
	}
	return recipe
}

// detail returns the mean step between neighbouring texels over some columns, as a share of that over all of them.
func detail(picture *image.NRGBA, from, to int) float64 {
	size := picture.Rect.Dx()
	mean := func(from, to int) (sum float64) {
		for x := from; x < to; x++ {
			for y := range size {
				sum += float64(distance(picture.NRGBAAt(x, y), picture.NRGBAAt(x, (y+1)%size)))
			}
		}
		return sum / float64(to-from)
	}
	return mean(from, to) / mean(0, size)
}

// sharpest compares the jump where a map wraps round with the greatest between two rows or columns inside it.
// The edge may lie in a joint, where the normal turns at once.
func sharpest(picture *image.NRGBA) float64 {
	size := picture.Rect.Dx()
	across, down := make([]float64, size), make([]float64, size)
	for line := range size {
		for i := range size {
			across[line] += float64(distance(picture.NRGBAAt(line, i), picture.NRGBAAt((line+1)%size, i)))
			down[line] += float64(distance(picture.NRGBAAt(i, line), picture.NRGBAAt(i, (line+1)%size)))
		}
	}
	return max(across[size-1]/slices.Max(across[:size-1]), down[size-1]/slices.Max(down[:size-1]))
}

func TestTheWallTilesWithNoSeamOrGhost(t *testing.T) {
	t.Run("format 2", func(t *testing.T) { expectNoSeamOrGhost(t, sample(t, "wall")) })
	t.Run("shipped", func(t *testing.T) { expectNoSeamOrGhost(t, shipped(t, "weathered-wall")) })
}

func expectNoSeamOrGhost(t *testing.T, wall *surface.Recipe) {
	// No pattern of the wall fits this tile as it is.
	const size, metres = 160, 0.93
	plain := bakeFiles(t, wall, bake.Options{Size: size, Tile: metres})
	tiled := bakeFiles(t, wall, bake.Options{Size: size, Tile: metres, Seamless: true})
	if tiled.warnings != "" {
		t.Error(tiled.warnings)
	}
	for _, name := range []string{"color", "metallic-roughness", "normal", "height", "occlusion"} {
		if after := sharpest(tiled.maps[name]); after > 1.1 {
			t.Errorf("%s: the edge is %.2f times as sharp as any line inside", name, after)
		}
	}
	if share, _ := mismatch(wall, metres); share > 0.01 {
		t.Errorf("opposite edges differ at %.0f%% of points", share*100)
	}
	if before, after := seam(plain.maps["color"]), seam(tiled.maps["color"]); before < 2 || after > 1.35 {
		t.Errorf("the colour's seam is %.2f times the steps beside it, and %.2f without the option", after, before)
	}
	// A blend of two places has less detail than either.
	if share := detail(tiled.maps["color"], size*17/20, size*19/20); share < 0.85 {
		t.Errorf("near the edge the tile has %.2f of its detail", share)
	}
}

// mismatch returns the share of some points at which a tile's program differs from itself one tile further on.
func mismatch(recipe *surface.Recipe, metres float32) (share float64, tiling surface.Tiling) {
	corner := func(u, v float32) surface.Inputs {
		in := surface.DefaultInputs()
		in.Normal, in.LocalNormal, in.View = [3]float32{2: 1}, [3]float32{2: 1}, [3]float32{2: 1}
		in.LocalPosition, in.UV, in.Size, in.Time = [3]float32{u - 0.5, 0.5 - v}, [3]float32{u, v}, [3]float32{metres, metres, metres}, 3.7
		in.WorldPosition = [3]float32{in.LocalPosition[0] * metres, in.LocalPosition[1] * metres}
		return in
	}
	tile := surface.Plane{Origin: corner(0, 0), Across: corner(1, 0), Down: corner(0, 1)}
	program, tiling := surface.CompileTiled(recipe, tile, nil, nil)
	e := program.Evaluator(nil, nil)
	const points = 100
	for i := range points {
		along := (float32(i) + 0.3) / points
		for _, pair := range [][4]float32{{0.001, along, 1.001, along}, {along, 0.001, along, 1.001}} {
			a, b := e.Evaluate(new(tile.At(pair[0], pair[1]))), e.Evaluate(new(tile.At(pair[2], pair[3])))
			if math.Abs(float64(a.Color[0]-b.Color[0]))+math.Abs(float64(a.Roughness-b.Roughness))+math.Abs(float64(a.Emission[0]-b.Emission[0]))+
				50*math.Abs(float64(a.Height-b.Height)) > 0.02 {
				share += 0.5 / points
			}
		}
	}
	return share, tiling
}

func TestARecipeRepeatsOrNamesTheNodeThatPreventsIt(t *testing.T) {
	recipes := map[string]*surface.Recipe{"the wall": sample(t, "wall"), "the planks": sample(t, "planks"), "the lava": sample(t, "lava")}
	for _, each := range assets.Gallery() {
		recipes[each.ID] = shipped(t, each.ID)
	}
	for name, recipe := range recipes {
		for _, metres := range []float32{1, 7.3} {
			share, tiling := mismatch(recipe, metres)
			if repeats := share < 0.02; !repeats && len(tiling.Seams) == 0 || strings.HasPrefix(name, "the ") && len(tiling.Seams) > 0 {
				t.Errorf("%s at %v m differs at %.0f%% of points, with the seams %v", name, metres, share*100, tiling.Seams)
			}
		}
	}
}

func TestEachKindOfPatternIsMadeToRepeat(t *testing.T) {
	const space = `{"id": "space", "op": "scale", "a": "position", "factor": 7.3}, {"id": "x", "op": "dot", "a": "space", "b": [1, 0.6, 0]},
		{"id": "y", "op": "dot", "a": "space", "b": [-0.6, 1, 0]}, {"id": "turned", "op": "combine", "x": "x", "y": "y", "z": 0},
		{"id": "cell", "op": "floor", "a": "space"}, {"id": "spread", "op": "scale", "a": "cell", "factor": 0.37}, `
	for node, seam := range map[string]string{
		`"fractal", "a": "space", "gain": 0.5, "octaves": 6`:                    "",
		`"noise", "a": "turned"`:                                                "",
		`"noise", "a": "spread"`:                                                "",
		`"cellular", "a": "space", "jitter": 1`:                                 "",
		`"checker", "a": "space"`:                                               "",
		`"brick", "a": "space", "aspect": 2.6, "mortar": 0.2`:                   "",
		`"brick", "a": "turned", "aspect": 2, "mortar": 0.2, "feature": "cell"`: "",
		`"sin", "a": "x"`:                                                       "",
		`"fract", "a": "y"`:                                                     "",
		`"smoothstep", "a": "x", "low": -2, "high": 2`:                          "n",
		`"multiply", "a": "u", "b": 0.5`:                                        "n",
	} {
		recipe := recipeOf(t, space+`{"id": "n", "op": `+node+`}`, surface.Outputs{Roughness: "n"})
		share, tiling := mismatch(recipe, 1)
		if seam == "" && (share > 0.02 || tiling.Seams != nil) || seam != "" && (len(tiling.Seams) != 1 || tiling.Seams[0].Node != seam) {
			t.Errorf("%s differs at %.0f%% of points, with the seams %v", node, share*100, tiling.Seams)
		}
	}
	bent := recipeOf(t, space+`{"id": "bent", "op": "multiply", "a": "turned", "b": "space"}, {"id": "n", "op": "noise", "a": "bent"}`, surface.Outputs{Roughness: "n"})
	if got := bakeFiles(t, bent, bake.Options{Size: 4, Seamless: true}).warnings; !strings.HasPrefix(got, "nodes.bent: the tile has a seam") {
		t.Errorf("got %q", got)
	}
}
