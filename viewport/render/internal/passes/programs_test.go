package passes

import (
	"math/rand/v2"
	"testing"
	"unique"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/wgsl"
)

// Shaders are assembled from features, so a slip in one #if would otherwise show only in the scene that needs it.
func TestRandomMixesOfFeaturesCompile(t *testing.T) {
	device, err := wgpu.Open()
	if err != nil {
		t.Fatal(err)
	}
	gpu := gpushared.New(device)
	defer gpu.Close()
	source, _ := surface.Parse("starter", assets.Starters()[0].Source)
	bundle, err := wgsl.NewBundle(map[string]*surface.Recipe{"starter": source})
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(7, 8))
	coin := func() bool { return random.IntN(2) == 0 }
	maps := []shader.Features{0, shader.ColorMap, shader.ColorMap | shader.AllMaps, shader.ColorMap | shader.AllMaps | shader.Tangents}
	alphas := []shader.Features{0, shader.Masked, shader.Blended}
	keys := map[gpushared.Key]bool{}
	for i := range 48 {
		frame := Conditions{
			Features: shader.Features(random.Uint64())&(shader.OfFrame&^shader.Channel|shader.Multisampled) | shader.Channel.If(i%5 == 0),
			Draft:    coin(),
			Environment: &presentation.Environment{
				Sky: presentation.Sky{Bloom: float32(i % 2), Occlusion: float32(i % 3)}, Terrain: &presentation.Terrain{Foliage: &presentation.Foliage{}},
			},
		}
		style := Style{
			BatchKey: gpuscene.BatchKey{Shading: presentation.Shading(random.IntN(5)), Glass: coin(), Water: i%6 == 0},
			Geometry: (shader.Model | maps[random.IntN(len(maps))] | alphas[random.IntN(3)] | shader.Skinned.If(coin())).If(coin()) | shader.TwoSided.If(coin()),
		}
		if style.Geometry.Has(shader.Model) {
			style.Geometry |= shader.Features(i*0x9e3779b1)&(shader.Layered|shader.Morphed|shader.Stroke|shader.MoreWeights.If(style.Geometry.Has(shader.Skinned))) | shader.LayerMaps.If(i%2 == 1 && style.Geometry.Has(shader.ColorMap))
		}
		if !style.Water && coin() {
			style.Recipe = &gpuscene.Recipe{Code: unique.Make(bundle.Code), Slot: wgsl.Slot{Height: coin(), Alpha: coin(), Offset: coin()}}
		}
		keys[style.Surface(frame)], keys[style.Caster()], keys[style.outline(frame)] = true, true, true
		if frame.Features |= shader.Normals.If(i%2 == 0); gpu.QuadCompute && !style.blended() {
			keys[style.Surface(frame)], keys[deferred(style.Surface(frame))], keys[style.identify(frame)] = true, true, true
		}
		if style.Recipe != nil && !style.blended() && !style.Geometry.Has(shader.Masked) {
			record, replay := style.cacheKeys(frame)
			keys[record], keys[replay] = true, true
		}
		if i%5 < 2 && i < 20 {
			for _, key := range (&Renderer{features: newFeatures(&targets{})}).Required(frame) {
				keys[key] = true
			}
		}
	}
	for _, features := range []shader.Features{shader.Indirect, shader.Indirect | shader.Mirrors | shader.SkyImage | shader.Multisampled} {
		keys[mirrorProgram.With(features)] = true
	}
	for key := range keys {
		pipeline, err := gpu.NewPipeline(gpu.Spec(key))
		if err != nil {
			t.Fatalf("%s with features %#x: %v", key.Program.File, key.Features, err)
		}
		pipeline.Release()
	}
}
