package bake_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/assets/bake"
	"github.com/atelier/atelier/assets/gltf"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/world/surface"
)

// recipeOf completes a few nodes, which may read uv, u, v, position and normal, into a recipe.
func recipeOf(t testing.TB, nodes string, outputs surface.Outputs) *surface.Recipe {
	t.Helper()
	draft, problems := surface.ParseDraft("test", []byte(`{"format": 2, "nodes": [
		{"id": "uv", "op": "input", "source": "uv"}, {"id": "position", "op": "input", "source": "worldPosition"},
		{"id": "u", "op": "channel", "a": "uv", "axis": "x"}, {"id": "v", "op": "channel", "a": "uv", "axis": "y"},
		{"id": "normal", "op": "input", "source": "normal"}, `+nodes+`],
		"outputs": {"color": "", "roughness": "", "metalness": "", "emission": ""}}`))
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	draft.Outputs = outputs
	return surface.Complete(draft)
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

// baked is a bake as another program would read it.
type baked struct {
	files    map[string][]byte
	maps     map[string]*image.NRGBA
	model    *mesh.Model
	warnings string
}

func bakeFiles(t *testing.T, recipe *surface.Recipe, options bake.Options) baked {
	t.Helper()
	files, warnings, err := bake.Files(t.Context(), recipe, options)
	if err != nil {
		t.Fatal(err)
	}
	glb, err := gltf.Read(fstest.MapFS{"material.glb": {Data: files["material.glb"]}}, "material.glb")
	if err != nil || len(glb.Warnings) > 0 {
		t.Fatal(err, glb.Warnings)
	}
	result := baked{files, map[string]*image.NRGBA{}, glb.Model, strings.Join(warnings, "\n")}
	for file := range files {
		name, isMap := strings.CutSuffix(file, ".png")
		if !isMap {
			continue
		}
		picture, err := png.Decode(bytes.NewReader(files[name+".png"]))
		if err != nil {
			t.Fatal(name, err)
		}
		pixels, straight := picture.(*image.NRGBA)
		if !straight {
			pixels = image.NewNRGBA(picture.Bounds())
			draw.Draw(pixels, pixels.Rect, picture, image.Point{}, draw.Src)
		}
		result.maps[name] = pixels
	}
	return result
}

func distance(a, b color.NRGBA) int {
	apart := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B), apart(a.A, b.A))
}

func TestEachMapHasItsColourSpaceAndChannels(t *testing.T) {
	recipe := recipeOf(t, `{"id": "grey", "op": "constant", "value": [0.5, 0.002, 1]}, {"id": "glow", "op": "constant", "value": [8, 4, 0]},
		{"id": "half", "op": "constant", "value": 0.5}`, surface.Outputs{Color: "grey", Roughness: "u", Metalness: "v", Emission: "glow", Alpha: "half"})
	result := bakeFiles(t, recipe, bake.Options{Size: 4})
	material := result.model.Parts[0].Material
	for name, c := range map[string]struct {
		want     color.NRGBA
		embedded *mesh.Texture
	}{
		"color":              {color.NRGBA{188, 7, 255, 128}, material.ColorMap},
		"metallic-roughness": {color.NRGBA{255, 223, 32, 255}, material.MetalRoughMap},
		"emission":           {color.NRGBA{255, 188, 0, 255}, material.EmissionMap},
		"normal":             {color.NRGBA{128, 128, 255, 255}, material.NormalMap},
	} {
		if got, inGLB := result.maps[name].NRGBAAt(3, 0), c.embedded.Image.Pixels.NRGBAAt(3, 0); got != c.want || inGLB != c.want {
			t.Errorf("%s, top right: got %v, and %v in the GLB, want %v", name, got, inGLB, c.want)
		}
	}
	if material.Emission != [3]float32{8, 8, 8} || material.Alpha != mesh.Blend || material.Roughness != 1 || material.Metalness != 1 {
		t.Errorf("got %+v", material)
	}
}

func TestNormalsLeanAwayFromRisingGround(t *testing.T) {
	// A slope of 0.75 gives the normal (−0.6, 0, 0.8). In glTF, green points up the image, against v.
	for axis, want := range map[string]color.NRGBA{"u": {51, 128, 230, 255}, "v": {128, 204, 230, 255}} {
		recipe := recipeOf(t, `{"id": "slope", "op": "multiply", "a": "`+axis+`", "b": 0.75}`, surface.Outputs{Height: "slope"})
		for _, size := range []int{4, 64} {
			if got := bakeFiles(t, recipe, bake.Options{Size: size}).maps["normal"].NRGBAAt(1, 2); distance(got, want) > 1 {
				t.Errorf("rising along %s at size %d: got %v, want %v", axis, size, got, want)
			}
		}
	}
}

// seam compares the jump where a map wraps round with that between neighbours inside it, along the worse axis.
func seam(picture *image.NRGBA) float64 {
	size := picture.Rect.Dx()
	jump := func(from, to int) (across, down float64) {
		for i := range size {
			across += float64(distance(picture.NRGBAAt(from, i), picture.NRGBAAt(to, i)))
			down += float64(distance(picture.NRGBAAt(i, from), picture.NRGBAAt(i, to)))
		}
		return across, down
	}
	across, down := jump(size-1, 0)
	left, top := jump(0, 1)
	right, bottom := jump(size-2, size-1)
	return max(across/max(left, right), down/max(top, bottom))
}

func TestASeamlessTileRepeatsInEveryMap(t *testing.T) {
	recipe := recipeOf(t, `{"id": "space", "op": "scale", "a": "position", "factor": 3.3}, {"id": "n", "op": "noise", "a": "space"},
		{"id": "grey", "op": "combine", "x": "n", "y": "n", "z": "n"}, {"id": "relief", "op": "multiply", "a": "n", "b": 0.2}`,
		surface.Outputs{Color: "grey", Roughness: "n", Emission: "grey", Height: "relief"})
	plain, seamless := bakeFiles(t, recipe, bake.Options{Size: 96}), bakeFiles(t, recipe, bake.Options{Size: 96, Seamless: true})
	for _, name := range []string{"color", "metallic-roughness", "emission", "normal", "height"} {
		if before, after := seam(plain.maps[name]), seam(seamless.maps[name]); before < 3 || after > 1.5 {
			t.Errorf("%s: the seam is %.1f times a usual step, and %.1f times without the option", name, after, before)
		}
	}
}

func TestWhatCannotBeBakedIsWarnedOf(t *testing.T) {
	for _, c := range []struct {
		node    string
		outputs surface.Outputs
		want    string
	}{
		{`"constant", "value": [1, 1, 1]`, surface.Outputs{Color: "n", Emission: "n"}, ""},
		{`"constant", "value": [3, 1, 1]`, surface.Outputs{Color: "n"}, "outputs.color: HDR values up to 3 "},
		{`"constant", "value": [3, 1, 1]`, surface.Outputs{Emission: "n"}, "outputs.emission: HDR values up to 3 "},
		{`"constant", "value": [3, 1, 1]`, surface.Outputs{Offset: "n"}, "outputs.offset"},
		{`"input", "source": "time"`, surface.Outputs{Metalness: "n"}, "nodes.n: time cannot be baked; the maps show the surface at 2.5 s"},
		{`"fresnel", "factor": 2`, surface.Outputs{Metalness: "n"}, "nodes.n: the view direction"},
		{`"image", "a": "uv", "path": "gone.png"`, surface.Outputs{Color: "n"}, `nodes.n: the image "gone.png" is missing`},
	} {
		got := bakeFiles(t, recipeOf(t, `{"id": "n", "op": `+c.node+`}`, c.outputs), bake.Options{Size: 2, Time: 2.5}).warnings
		if !strings.HasPrefix(got, c.want) || (got == "") != (c.want == "") || strings.Contains(got, "\n") {
			t.Errorf("%s: got %q, want %q", c.node, got, c.want)
		}
	}
}

func TestTimeParametersAndImagesReachTheMaps(t *testing.T) {
	recipe := recipeOf(t, `{"id": "time", "op": "input", "source": "time"}, {"id": "wear", "op": "parameter", "value": 1},
		{"id": "paint", "op": "image", "a": "uv", "path": "p.png"}`, surface.Outputs{Color: "paint", Roughness: "time", Metalness: "wear"})
	paint := &image.NRGBA{Pix: []byte{1, 2, 3, 255, 60, 70, 80, 255, 130, 140, 150, 255, 250, 251, 252, 255}, Stride: 8, Rect: image.Rect(0, 0, 2, 2)}
	result := bakeFiles(t, recipe, bake.Options{
		Size: 2, Time: 0.4, Parameters: map[string]surface.Value{"wear": surface.Number(0.2)}, Images: map[string]*image.NRGBA{"p.png": paint},
	})
	if got := result.maps["metallic-roughness"].NRGBAAt(0, 0); got.G != 102 || got.B != 51 || !bytes.Equal(result.maps["color"].Pix, paint.Pix) {
		t.Errorf("got %v and %v", got, result.maps["color"].Pix)
	}
}

func TestTheFilesDoNotDependOnTheNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := bakeFiles(t, shipped(t, "lava"), bake.Options{Size: 48})
	runtime.GOMAXPROCS(7)
	if seven := bakeFiles(t, shipped(t, "lava"), bake.Options{Size: 48}); !maps.EqualFunc(one.files, seven.files, bytes.Equal) {
		t.Error("the files differ")
	}
}

func TestProgressRisesToItsTotal(t *testing.T) {
	var shares []float64
	bakeFiles(t, surface.Original(), bake.Options{Size: 16, Progress: func(done, total int) { shares = append(shares, float64(done)/float64(total)) }})
	if len(shares) < 16 || !slices.IsSorted(shares) || shares[len(shares)-1] != 1 {
		t.Errorf("got %v", shares)
	}
}

func TestACancelledBakeWritesNothing(t *testing.T) {
	for _, share := range []float64{0, 0.7, 1} {
		folder := filepath.Join(t.TempDir(), "maps")
		ctx, cancel := context.WithCancel(t.Context())
		_, err := bake.Write(ctx, folder, surface.Original(), bake.Options{Size: 16, Progress: func(done, total int) {
			if float64(done) >= share*float64(total) {
				cancel()
			}
		}})
		cancel()
		if _, statErr := os.Stat(folder); !errors.Is(err, context.Canceled) || statErr == nil {
			t.Errorf("cancelled at %g: got %v, and for the folder %v", share, err, statErr)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	recipe := recipeOf(t, `{"id": "wear", "op": "parameter", "value": 1}`, surface.Outputs{Metalness: "wear"})
	for want, options := range map[string]bake.Options{
		"from 1 to 8192, not -1":   {Size: -1},
		"from 1 to 8192, not 8193": {Size: 8193},
		"metres wide, not -1":      {Tile: -1},
		"8 or 16 bits":             {Bits: 12},
		"no preset":                {Preset: "doom"},
		"no normal convention":     {Normals: "up"},
		"finite":                   {Time: math.NaN()},
		"only a flat tile":         {Seamless: true, Model: &mesh.Model{}},
		"no UVs":                   {Size: 4, Model: modelOf(triangle([3][2]float32{}), nil)},
		"parameters.wear":          {Parameters: map[string]surface.Value{"wear": surface.Number(2)}},
	} {
		if _, _, err := bake.Files(t.Context(), recipe, options); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// BenchmarkFiles bakes 1024×1024 maps and encodes them. Run it with -cpu to see the use of each core.
func BenchmarkFiles(b *testing.B) {
	for _, id := range []string{"gilded-porcelain", "brick", "lava"} {
		b.Run(id, func(b *testing.B) {
			recipe := shipped(b, id)
			for b.Loop() {
				if _, _, err := bake.Files(b.Context(), recipe, bake.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
