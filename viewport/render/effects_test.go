package render

import (
	"fmt"
	"math"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/shadow"
)

func TestMetalMirrorsWhatIsBehindTheEye(t *testing.T) {
	ball := shape("ball", "sphere", vec{}, vec{2, 2, 2}, white)
	ball.Material.Metalness, ball.Material.Roughness = 1, 0.05
	left, right := shape("left", "box", vec{-4, 0, 5}, vec{6, 6, 0.2}, red), shape("right", "box", vec{4, 0, 5}, vec{6, 6, 0.2}, green)
	s := newSet(t, ball, left, right)
	s.Sky.IndirectLight, s.Sky.SunAzimuth, s.Sky.SunElevation = true, 0, 30
	p := s.shoot()
	expect(t, p.at(-0.25, 0, 0.97).is(red) && p.at(0.25, 0, 0.97).is(green), "it shows %v on the left and %v on the right", p.at(-0.25, 0, 0.97), p.at(0.25, 0, 0.97))
}

func TestAPolishedFloorMirrorsWhatStandsOnIt(t *testing.T) {
	s := onFloor(t, cube("block", vec{0, 0.5, -1}, red))
	s.Sky.IndirectLight, s.Camera.Eye, s.objects[1].Material.Color = true, vec{0, 0.9, 4}, rgb{0.02, 0.02, 0.02}
	rough := s.shoot().at(0, -0.4, -0.5)
	s.objects[1].Material.Roughness = 0.05
	p := s.shoot()
	expect(t, !rough.is(red) && p.at(0, -0.4, -0.5).is(red) && !p.at(1, -0.4, -0.5).is(red), "rough, it is %v; polished, %v, and %v to the side", rough, p.at(0, -0.4, -0.5), p.at(1, -0.4, -0.5))
}

func TestPlayHasContactShadows(t *testing.T) {
	s := onFloor(t, shape("wall", "box", vec{0, 1, -2}, vec{6, 2, 1}, white))
	s.Sky.IndirectLight, s.Sky.SunIntensity, s.Draft, s.Camera.Eye, s.Width, s.Height = true, 0, true, vec{0, 2, 3}, 160, 160
	bare := s.shoot()
	s.actors = []presentation.Actor{{ID: "you", Color: red, Grounded: true}}
	beside := s.shoot().at(0.3, 0, 0.15)
	expect(t, beside.level() < bare.at(0.3, 0, 0.15).level()-12, "beside the traveler's feet the floor goes from %v to %v", bare.at(0.3, 0, 0.15), beside)
	s.Sky.Occlusion = 1.5
	corner := s.shoot().at(1.5, 0, -1.42)
	expect(t, corner.level() < bare.at(1.5, 0, -1.42).level()-6, "in a draft the corner goes from %v to %v", bare.at(1.5, 0, -1.42), corner)
}

func TestTheMostImportantLampsShareTheShadowAtlas(t *testing.T) {
	s := onFloor(t).unlit()
	spot := func(i int) vec { return vec{float64(i%8)*1.4 - 4.9, 0.5, float64(i/8)*1.4 - 4.9} }
	for i := range shadow.MaxLamps + 2 {
		l, at := lamp(fmt.Sprint("lamp", i), spot(i), white), spot(i)
		l.Light.Intensity, l.Light.Range, l.Light.Shadows = 1, 0.9, true
		if i == 27 || i == 28 {
			l.Light.Intensity = 0.3
		}
		s.objects = append(s.objects, l, shape(fmt.Sprint("shade", i), "box", vec{at[0] + 0.08, 0.4, at[2]}, vec{0.1, 0.01, 0.1}, white))
	}
	s.Camera, s.Width, s.Height = presentation.Camera{Eye: vec{0, 13, 0}, FOV: 50, Orthographic: true}, 160, 160
	p := s.shoot()
	for i := range shadow.MaxLamps + 2 {
		behind, open := p.at(spot(i)[0]+0.38, 0, spot(i)[2]), p.at(spot(i)[0]-0.38, 0, spot(i)[2])
		expect(t, open.level() > 30 && behind.level() < 5 == (i != 27 && i != 28), "lamp %d gives %v in its shadow and %v in the clear", i, behind, open)
	}
}

func TestADirectionalLampLightsEverywhereAndCastsShadows(t *testing.T) {
	beam := lamp("beam", vec{300, -40, 0}, red)
	beam.Matrix = presentation.Matrix(mgl64.Mat4(beam.Matrix).Mul4(mgl64.HomogRotate3DZ(math.Pi / 4)))
	beam.Light.Directional, beam.Light.Intensity = true, 2
	s := onFloor(t, cube("block", vec{-2, 2, 0}, white), beam).unlit()
	plain := s.shoot()
	beam.Light.Shadows = true
	p := s.shoot()
	expect(t, plain.at(0, 0, 0).is(red) && p.at(0, 0, 0).level() < 5 && p.at(2, 0, 2).is(red), "the floor is %v, and with shadows %v and %v", plain.at(0, 0, 0), p.at(0, 0, 0), p.at(2, 0, 2))
}

// panorama gives the set a sky that is green around −Z and blue elsewhere, with a red sun 45° up towards +X.
func (s *set) panorama() {
	file := []byte("#?RADIANCE\n\n-Y 64 +X 128\n")
	for i := range 128 * 64 {
		texel := [4]byte{4, 4, 128, 128}
		if x, y := i%128, i/128; x == 96 && y == 16 {
			texel = [4]byte{255, 0, 0, 139}
		} else if x >= 48 && x < 80 {
			texel = [4]byte{4, 128, 4, 128}
		}
		file = append(file, texel[:]...)
	}
	picture, err := mesh.NewEncodedImage(file)
	if err != nil {
		s.tb.Fatal(err)
	}
	s.files.images["sky.hdr"], s.Sky.Image, s.Sky.ImageScale = picture, presentation.Asset{Path: "sky.hdr", Hash: picture.Hash}, 1
}

func TestAnHDRImageIsTheSkyAndItsLight(t *testing.T) {
	s := onFloor(t, cube("block", vec{1, 1.5, 0}, white))
	s.panorama()
	s.Sky.SunShadows, s.Sky.IndirectLight, s.Camera.Eye, s.Camera.Target = true, true, vec{0, 3, 6}, vec{0, 1.5, 0}
	p := s.shoot()
	sunlit, shaded := p.at(-1, 0, 2), p.at(-0.6, 0, 0)
	expect(t, p.pixel(48, 2).is(green) && sunlit[0] > 150 && shaded[0] < 80 && shaded[2] > 100, "the sky is %v, and the floor %v in the sun and %v in the shade", p.pixel(48, 2), sunlit, shaded)
	s.Sky.ImageTurn = 90
	p = s.shoot()
	expect(t, p.pixel(48, 2).is(blue) && p.at(1, 0, -1.6)[0] < 80 && p.at(-0.6, 0, 0)[0] > 150, "turned, the sky is %v, and the shadow has not followed", p.pixel(48, 2))
	s.objects, s.Camera.Eye, s.Camera.Target, s.Sky.IndirectLight = nil, vec{}, vec{1, 0, 0}, false
	expect(t, s.shoot().pixel(48, 48).is(green), "the picture turned the other way")
}

func TestBrightColoursKeepTheirHue(t *testing.T) {
	lava := wall(rgb{})
	s := newSet(t, lava).unlit()
	hueAndSaturation := func(strength float32) (hue, saturation float64) {
		lava.Material.Emission = rgb{strength, 0.18 * strength, 0.02 * strength}
		c := s.shoot().at(0, 0, 0)
		return 60 * float64(c[1]-c[2]) / float64(c[0]-c[2]), float64(c[0]-c[2]) / float64(c[0])
	}
	want, _ := hueAndSaturation(0.6)
	hue, saturation := hueAndSaturation(6)
	expect(t, math.Abs(hue-want) < 4 && saturation > 0.72, "its hue goes from %.0f° to %.0f°, with a saturation of %.2f", want, hue, saturation)
}

func TestWaterHasCausticsInTheSunAndFoamInAWind(t *testing.T) {
	pond := shape("pond", "plane", vec{0, 0.5, 0}, vec{12, 1, 12}, white)
	pond.Water, pond.CastShadow = &presentation.Water{Color: rgb{0.01, 0.07, 0.1}, Clarity: 20, Ripples: 0.4}, false
	s := onFloor(t, pond)
	s.objects[1].Material.Color, s.Sky.SunAzimuth = rgb{0.3, 0.3, 0.3}, 90
	spread := func(name string) int {
		p := s.shoot()
		save(t, filepath.Join(t.ArtifactDir(), name+".png"), p)
		low, high := 255, 0
		for i := range 40 * 40 {
			level := p.pixel(28+i%40, 28+i/40).level()
			low, high = min(low, level), max(high, level)
		}
		return high - low
	}
	sunny := spread("sunny")
	s.Sky.SunIntensity = 0
	dull := spread("dull")
	pond.Water.Ripples, s.Sky.WindStrength = 1, 1
	windy := spread("windy")
	expect(t, sunny > 20 && dull < 8 && windy > 35, "its levels span %d in the sun, %d without it and %d in a wind", sunny, dull, windy)
}

func TestACoarseSphereDoesNotShadowItself(t *testing.T) {
	s := newSet(t, shape("ball", "sphere", vec{}, vec{1, 1, 1}, white))
	s.Sky.SunElevation, s.Draft = 5, true
	plain := s.shoot()
	s.Sky.SunShadows = true
	spotted := s.shoot().differing(plain)
	expect(t, spotted < 10, "%d pixels are in shadow", spotted)
}
