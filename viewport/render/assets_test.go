package render

import (
	"bytes"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/gpuassets"
)

func TestAMeshLargerThanABufferIsDrawnTheSame(t *testing.T) {
	s := onFloor(t)
	s.Sky.SunShadows = true
	s.model("solid", vec{-1.5, 1, 0}, built("sphere"), mesh.DefaultMaterial()).Outline = &presentation.Outline{Color: green}
	s.model("glass", vec{1.5, 1, 0}, built("sphere"), textured(stripes(1, opaqueRed))).Material.Opacity = 0.5
	for _, ball := range s.objects[1:] {
		ball.Matrix[0], ball.Matrix[5], ball.Matrix[10] = 2, 2, 2
	}
	whole := s.shoot()
	defer func(size int) { shared.gpu.MaxBufferSize = size }(shared.gpu.MaxBufferSize)
	shared.gpu.MaxBufferSize = 16 << 10
	expect(t, len(built("sphere").Vertices)*56 > shared.gpu.MaxBufferSize, "the sphere would not be split")
	differing := s.shoot().differing(whole)
	expect(t, differing == 0 && whole.area(red) > 50 && len(shared.Notices()) == 0, "%d pixels differ", differing)
}

func TestStoredTangentsTurnANormalMap(t *testing.T) {
	s := newSet(t)
	lit := func(id string, tangent [4]float32, texel [4]uint8) int {
		material, box := mesh.DefaultMaterial(), *built("box")
		material.NormalMap, box.Tangents = mesh.NewTexture(stripes(1, texel)), slices.Repeat([][4]float32{tangent}, len(box.Vertices))
		s.objects = nil
		s.model(id, vec{}, &box, material)
		return s.shoot().at(0, 0, 0.5).level()
	}
	greenUp, redUp := [4]uint8{128, 220, 220, 255}, [4]uint8{220, 128, 220, 255}
	up, down := lit("up", [4]float32{1, 0, 0, 1}, greenUp), lit("down", [4]float32{1, 0, 0, -1}, greenUp)
	turned := lit("turned", [4]float32{0, 1, 0, 1}, redUp)
	expect(t, up > down+20 && max(turned-up, up-turned) < 3, "facing the sun %d, away %d, and towards it along the tangent %d", up, down, turned)
}

// cubeContrast is the range of levels along the front of a unit cube at the origin.
func (p shot) cubeContrast() int {
	var levels []int
	for x := -0.4; x < 0.4; x += 0.02 {
		levels = append(levels, p.at(x, 0, 0.5).level())
	}
	return slices.Max(levels) - slices.Min(levels)
}

func TestATexturesMinFilterIsObeyed(t *testing.T) {
	s := newSet(t)
	contrast := func(id string, nearest bool, mipmaps mesh.MipMode) (shot, int) {
		material := textured(stripes(256, [4]uint8{0, 0, 0, 255}, [4]uint8{255, 255, 255, 255}))
		material.ColorMap.MinNearest, material.ColorMap.Mipmaps = nearest, mipmaps
		s.objects = nil
		s.model(id, vec{}, built("box"), material)
		p := s.shoot()
		return p, p.cubeContrast()
	}
	_, smooth := contrast("mipmaps", false, mesh.BlendMips)
	linear, rough := contrast("linear", false, mesh.NoMips)
	nearest, _ := contrast("nearest", true, mesh.NoMips)
	expect(t, smooth < 6 && rough > 60, "the contrast is %d with mip levels and %d without", smooth, rough)
	expect(t, nearest.differing(linear) > 100, "the nearest texel looks like the interpolated one")
}

func TestTexturesLoseMipLevelsPastTheBudgetAndRegainThem(t *testing.T) {
	// This holds one texture of 8×8, or two of 4×4.
	store, ordinary := gpuassets.New(shared.gpu, 400, shared.workEnded), shared.store
	shared.store = store
	t.Cleanup(func() { shared.store = ordinary; store.Close() })
	s := newSet(t)
	c := s.canvas(shared)
	s.model("striped", vec{}, built("box"), textured(stripes(8, [4]uint8{0, 0, 0, 255}, [4]uint8{255, 255, 255, 255})))
	alone := s.stageOn(c)
	s.model("red", vec{1.3, 0, 0}, built("box"), textured(stripes(8, opaqueRed)))
	crowded := s.stageOn(c)
	expect(t, alone.cubeContrast() > 60 && crowded.cubeContrast() < 6, "the contrast is %d alone and %d past the budget", alone.cubeContrast(), crowded.cubeContrast())
	expect(t, crowded.at(1.2, 0, 0.5).is(red), "the second texture is not drawn")
	s.objects = s.objects[:1]
	expect(t, s.stageOn(c).differing(alone) == 0, "the detail has not come back")
}

func TestADamagedTextureIsNamedAndItsModelDrawn(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, stripes(8, opaqueRed).Pixels); err != nil {
		t.Fatal(err)
	}
	s := newSet(t)
	s.model("crate", vec{}, built("box"), textured(&mesh.Image{Hash: "cut", Encoded: file.Bytes()[:50]})).Material.Color = green
	p, notices := s.shoot(), shared.Notices()
	expect(t, p.at(0, 0, 0.5).is(green), "the model is not drawn")
	expect(t, len(notices) == 1 && strings.Contains(notices[0].Message, "crate.glb is not drawn: the image is damaged"), "the notices are %+v", notices)
}
