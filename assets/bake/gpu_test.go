package bake_test

import (
	"errors"
	"image"
	"os"
	"strings"
	"testing"

	"github.com/atelier/atelier/assets/bake"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/qa/workertest"
	"github.com/atelier/atelier/worker/gpucompute"
	"github.com/atelier/atelier/world/surface"
)

func TestMain(m *testing.M) {
	workertest.RunIfWorker()
	os.Exit(m.Run())
}

func openWorker(t testing.TB) *gpucompute.Device {
	t.Helper()
	device, err := gpucompute.Open(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return device
}

// apart returns the share of texels that differ by more than a level.
func apart(a, b *image.NRGBA) float64 {
	count, size := 0, a.Rect.Dx()
	for i := range size * size {
		if distance(a.NRGBAAt(i%size, i/size), b.NRGBAAt(i%size, i/size)) > 1 {
			count++
		}
	}
	return float64(count) / float64(size*size)
}

func TestTheGPUBakesTheSameMaps(t *testing.T) {
	device := openWorker(t)
	defer device.Close()
	ball, _ := mesh.Shape("sphere")
	pictured := recipeOf(t, `{"id": "paint", "op": "image", "a": "uv", "path": "p.png"}, {"id": "wear", "op": "parameter", "value": 1},
		{"id": "n", "op": "noise", "a": "position"}`, surface.Outputs{Color: "paint", Emission: "paint", Metalness: "wear", Height: "n", Alpha: "u"})
	images := map[string]*image.NRGBA{"p.png": {Pix: []byte{9, 2, 3, 255, 60, 170, 80, 255}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}}
	for name, c := range map[string]struct {
		recipe  *surface.Recipe
		options bake.Options
	}{
		"the wall": {shipped(t, "weathered-wall"), bake.Options{Size: 96, Tile: 0.93, Seamless: true, Parameters: map[string]surface.Value{"moss": surface.Number(0.5)}}},
		"a tile":   {pictured, bake.Options{Size: 16, Images: images}},
		"a model":  {pictured, bake.Options{Size: 32, Images: images, Model: modelOf(ball, nil), Parameters: map[string]surface.Value{"wear": surface.Number(0.5)}}},
	} {
		cpu := bakeFiles(t, c.recipe, c.options)
		c.options.GPU = device
		gpu := bakeFiles(t, c.recipe, c.options)
		if gpu.warnings != cpu.warnings {
			t.Errorf("%s: %s", name, gpu.warnings)
		}
		for file, want := range cpu.maps {
			if share := apart(want, gpu.maps[file]); share > 0.002 {
				t.Errorf("%s: %.2f%% of %s differs", name, share*100, file)
			}
		}
	}
}

type lostDevice struct{}

func (lostDevice) Compute(string, [][]byte, int, int) ([]byte, error) {
	return nil, errors.New("it is lost")
}

func TestABakeOutlivesItsGPU(t *testing.T) {
	want, got := bakeFiles(t, sample(t, "planks"), bake.Options{Size: 8}), bakeFiles(t, sample(t, "planks"), bake.Options{Size: 8, GPU: lostDevice{}})
	if string(got.files["color.png"]) != string(want.files["color.png"]) || !strings.Contains(got.warnings, "baked without it: it is lost") {
		t.Errorf("got other maps, or the warnings %q", got.warnings)
	}
}

// BenchmarkWallOnGPU bakes and encodes seamless maps of 2,048². Cold also starts the worker, opens the adapter and compiles.
func BenchmarkWallOnGPU(b *testing.B) {
	recipe := shipped(b, "weathered-wall")
	run := func(b *testing.B, device *gpucompute.Device) {
		if _, warnings, err := bake.Files(b.Context(), recipe, bake.Options{Size: 2048, Seamless: true, GPU: device}); err != nil || warnings != nil {
			b.Fatal(err, warnings)
		}
	}
	b.Run("cold", func(b *testing.B) {
		for b.Loop() {
			device := openWorker(b)
			run(b, device)
			device.Close()
		}
	})
	b.Run("warm", func(b *testing.B) {
		device := openWorker(b)
		defer device.Close()
		run(b, device)
		for b.Loop() {
			run(b, device)
		}
	})
}
