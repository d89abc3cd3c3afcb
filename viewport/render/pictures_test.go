package render

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

var update = flag.Bool("update", false, "rewrite the pinned picture")

func save(t *testing.T, file string, picture image.Image) {
	t.Helper()
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, encoded.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
}

// showcase has most of what the renderer can do in one picture.
func showcase(t *testing.T) *set {
	gold := shape("gold", "sphere", vec{-1.6, 0.9, 0}, vec{1.5, 1.5, 1.5}, rgb{1, 0.71, 0.29})
	gold.Material.Metalness, gold.Material.Roughness = 1, 0.18
	glass := shape("glass", "cylinder", vec{0.3, 0.7, 0.6}, vec{0.9, 1.4, 0.9}, rgb{0.2, 0.5, 0.8})
	glass.Material.Opacity, glass.Material.Roughness = 0.4, 0.1
	pond := shape("pond", "plane", vec{4, -0.15, 1}, vec{8, 1, 10}, white)
	pond.Water = &presentation.Water{Color: rgb{0.01, 0.07, 0.1}, Clarity: 1.5, Ripples: 0.5}
	arch := shape("arch", "arch", vec{0, 1.5, -2}, vec{3, 3, 0.6}, white)
	s := newSet(t, gold, glass, pond, arch, lamp("lamp", vec{0, 1.6, -1}, rgb{1, 0.5, 0.15}))
	s.wear(arch, "stone", `{"id": "at", "op": "input", "source": "worldPosition"}, {"id": "n", "op": "noise", "a": "at"},
		{"id": "grey", "op": "constant", "value": [0.7, 0.62, 0.5]}, {"id": "stone", "op": "scale", "a": "grey", "factor": "n"}`, `"color": "stone"`)
	s.Terrain, s.actors = lawn("meadow"), []presentation.Actor{{ID: "you", Color: red, Position: vec{-3.2, 0, 0.5}, Yaw: 200, Grounded: true}}
	s.Terrain.Colors[2] = rgb{0.2, 0.18, 0.15}
	s.Terrain.Heights = grid(func(x, z int) int16 { return int16(-25 * max(9-(x-20)*(x-20)-(z-17)*(z-17), 0) / 3) })
	s.Sky = presentation.Sky{
		SunElevation: 28, SunAzimuth: 230, SunColor: rgb{1, 0.9, 0.8}, SunIntensity: 3, SunShadows: true, Ambient: 1,
		Clouds: 0.4, Fog: 0.004, Occlusion: 1, Bloom: 0.5, Grade: "warm", WindStrength: 0.4,
	}
	s.View = presentation.View{Camera: presentation.Camera{Eye: vec{0.5, 2, 6}, Target: vec{0.5, 1, 0}, FOV: 50}, Width: 384, Height: 216, Samples: 4, Time: 1}
	return s
}

// The picture was pinned on lavapipe, so on another adapter this shows that the two agree.
func TestThePinnedPicture(t *testing.T) {
	const file = "testdata/showcase.png"
	got := showcase(t).shoot()
	if save(t, filepath.Join(t.ArtifactDir(), "showcase.png"), got); *update {
		save(t, file, got)
	}
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	pinned, err := png.Decode(bytes.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	sum := 0
	for i, level := range pinned.(*image.RGBA).Pix {
		sum += max(int(level)-int(got.Pix[i]), int(got.Pix[i])-int(level))
	}
	mean := float64(sum) / float64(len(got.Pix)*3/4)
	t.Logf("%s differs from the pinned picture by %.2f levels in the mean", shared.Adapter().Name, mean)
	expect(t, mean < 2, "that is too much; if it is intended, run this test with -update")
}

// With -artifacts, the pictures are kept to be looked at.
func TestEveryModelOfTheCorpusIsDrawn(t *testing.T) {
	corpus := os.Getenv("ATELIER_CORPUS")
	if corpus == "" {
		t.Skip("ATELIER_CORPUS names no folder of models")
	}
	folder := filepath.Join(corpus, "gltf")
	files, _ := filepath.Glob(filepath.Join(folder, "*", "*.gl*"))
	expect(t, len(files) > 0, "%s has no models", folder)
	assets := loader.New(folder)
	for _, file := range files {
		name := filepath.Base(filepath.Dir(file))
		if strings.Contains(name, "Draco") {
			continue
		}
		model := world.NewObject("model")
		model.Model = world.AssetPath(name + "/" + filepath.Base(file))
		preview := projection.Preview{Object: model, Lighting: projection.Daylight}
		scene, err := preview.Scene(assets)
		if err != nil {
			t.Fatal(err)
		}
		s := newSet(t)
		s.Environment, s.Camera, s.Width, s.Height = *scene.Environment(), preview.Camera(-15, 0, 1.2), 384, 384
		p := s.took(shared.Picture(t.Context(), scene, assets, s.View))
		save(t, filepath.Join(t.ArtifactDir(), name+".png"), p)
		notices := shared.Notices()
		expect(t, p.differing(s.shoot()) > 1000 && len(notices) == 0, "%s is not drawn; the notices are %+v", name, notices)
	}
}
