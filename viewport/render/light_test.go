package render

import (
	"fmt"
	"slices"
	"testing"

	"github.com/atelier/atelier/presentation"
)

func TestALampLightsEveryKindOfSurface(t *testing.T) {
	shaded := func(shading presentation.Shading) func(*set) {
		return func(s *set) { s.objects[0].Material.Shading = shading }
	}
	for name, dress := range map[string]func(*set){
		"pbr": shaded(presentation.PBR), "lambert": shaded(presentation.Lambert),
		"phong": shaded(presentation.Phong), "toon": shaded(presentation.Toon),
		"recipe": func(s *set) { s.dye(s.objects[0], white, 0) },
		"water":  func(s *set) { s.objects[0].Water = &presentation.Water{Color: white, Clarity: 0.1} },
		"grass": func(s *set) {
			s.objects, s.Terrain, s.Camera.Eye = nil, lawn("meadow"), vec{0, 1, 3}
			s.Terrain.Colors[0] = white
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := onFloor(t).unlit()
			dress(s)
			s.objects = append(s.objects, lamp("lamp", vec{50, 2, 0}, red))
			dark := s.shoot().at(0, 0, 0)
			s.objects[len(s.objects)-1].Matrix = placed(vec{0, 1.5, 0}, vec{1, 1, 1})
			lit := s.shoot().at(0, 0, 0)
			expect(t, dark.level() < 5 && lit.is(red), "out of reach it is %v, and under a red lamp %v", dark, lit)
		})
	}
}

func TestAnUnlitSurfaceShowsItsColourInTheDark(t *testing.T) {
	s := newSet(t, wall(green)).unlit()
	s.objects[0].Material.Shading = presentation.Unlit
	got := s.shoot().at(0, 0, 0)
	expect(t, got.is(green), "it is %v", got)
}

func TestASpotLightsOnlyItsCone(t *testing.T) {
	spot := lamp("spot", vec{0, 2, 0}, white)
	s := onFloor(t, spot).unlit()
	point := s.shoot()
	spot.Light.Angle = 25
	cone := s.shoot()
	expect(t, point.at(1.6, 0, 0).level() > 60, "a point light leaves the side at %v", point.at(1.6, 0, 0))
	expect(t, cone.at(1.6, 0, 0).level() < 5 && cone.at(0, 0, 0) == point.at(0, 0, 0), "a spot gives %v beside and %v below", cone.at(1.6, 0, 0), cone.at(0, 0, 0))
}

func TestEachOf256LampsLightsItsOwnPatch(t *testing.T) {
	s, colors := onFloor(t).unlit(), []rgb{red, green, blue}
	spot := func(i int) vec { return vec{float64(i%16)*0.7 - 5.25, 0.2, float64(i/16)*0.7 - 5.25} }
	for i := range 256 {
		l := lamp(fmt.Sprint("lamp", i), spot(i), colors[i%3])
		l.Light.Intensity, l.Light.Range = 0.3, 0.45
		s.objects = append(s.objects, l)
	}
	s.Width, s.Height = 192, 192
	for _, camera := range []presentation.Camera{{Eye: vec{0, 16, 6}, FOV: 50}, {Eye: vec{0, 14, 0}, FOV: 50, Orthographic: true}} {
		s.Camera = camera
		picture := s.shoot()
		for i := range 256 {
			if got := picture.at(spot(i)[0], 0, spot(i)[2]); !got.is(colors[i%3]) {
				t.Fatalf("from %+v, the floor under lamp %d is %v", camera, i, got)
			}
		}
	}
}

// underSun is a floor with a block above it, whose shadow falls straight down.
func underSun(t *testing.T) (s *set, block, floor *object) {
	s = onFloor(t, cube("block", vec{0, 2, 0}, white))
	s.Sky.SunShadows, s.Sky.SunElevation = true, 90
	return s, s.objects[0], s.objects[1]
}

func (p shot) shadowed(x, z float64) bool { return p.at(x, 0, z).level() < p.at(-3, 0, 2).level()-40 }

func TestSunShadowsFollowEachObjectsFlags(t *testing.T) {
	s, block, floor := underSun(t)
	expect(t, s.shoot().shadowed(0, 0), "there is no shadow")
	block.CastShadow = false
	expect(t, !s.shoot().shadowed(0, 0), "the block casts though told not to")
	block.CastShadow, floor.ReceiveShadow = true, false
	expect(t, !s.shoot().shadowed(0, 0), "the floor receives though told not to")
}

func TestCascadesShadowNearAndFar(t *testing.T) {
	s := newSet(t, shape("floor", "box", vec{0, -0.5, 0}, vec{400, 1, 400}, white),
		shape("near", "box", vec{0, 6, 0}, vec{0.2, 0.2, 0.6}, white), shape("far", "box", vec{0, 30, -70}, vec{30, 1, 60}, white))
	s.Sky.SunShadows, s.Sky.SunElevation, s.Camera.Eye, s.Camera.Target, s.Width, s.Height = true, 90, vec{0, 3, 3}, vec{0, 0, -5}, 192, 192
	s.Camera.FOV = 70
	p := s.shoot()
	lit := p.at(0.3, 0, 0).level()
	expect(t, p.at(0, 0, 0).level() < lit-40, "a narrow shadow nearby is %v beside %d", p.at(0, 0, 0), lit)
	expect(t, p.at(0, 0, -55).level() < p.at(30, 0, -55).level()-30, "a distant shadow is %v beside %v", p.at(0, 0, -55), p.at(30, 0, -55))
}

func TestALampCastsShadowsOnEverySideWhenAsked(t *testing.T) {
	light := lamp("lamp", vec{0, 1.2, 0}, white)
	s, sides := onFloor(t, light).unlit(), [][2]float64{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {0, 0}}
	light.Light.Intensity, s.Camera.Eye = 30, vec{1.5, 9, 3}
	for i, side := range sides {
		s.objects = append(s.objects, shape(fmt.Sprint("post", i), "box", vec{side[0] * 0.7, 0.85, side[1] * 0.7}, vec{0.15, 0.15, 0.15}, white))
	}
	plain := s.shoot()
	light.Light.Shadows = true
	shadowed := s.shoot()
	for _, side := range sides {
		x, z := side[0]*2.4, side[1]*2.4
		expect(t, plain.at(x, 0, z).level() > 60 && shadowed.at(x, 0, z).level() < 10, "at %g, %g: %v without, %v with", x, z, plain.at(x, 0, z), shadowed.at(x, 0, z))
	}
	expect(t, shadowed.at(1.5, 0, 1.5) == plain.at(1.5, 0, 1.5), "open floor is darkened to %v", shadowed.at(1.5, 0, 1.5))
}

func TestShadowsAreCachedUntilSomethingMoves(t *testing.T) {
	s, block, _ := underSun(t)
	c := s.canvas(shared)
	s.stageOn(c)
	redrawn := func() bool {
		c.Show(s.scene())
		_, timing := s.draw(c, nil)
		return slices.ContainsFunc(timing.Passes, func(pass Pass) bool { return pass.Name == "shadows" })
	}
	s.Camera.Eye[0] += 0.01
	block.Material.Color = red
	expect(t, !redrawn(), "a new colour and a small camera move redrew the shadows")
	block.Matrix = placed(vec{2, 2, 0}, vec{1, 1, 1})
	expect(t, redrawn(), "moving a caster did not redraw them")
	p, _ := s.frameOf(c)
	expect(t, p.shadowed(2, 0) && !p.shadowed(0, 0), "the shadow did not follow the block")
	c.RedrawShadows()
	expect(t, redrawn(), "RedrawShadows did not redraw them")
}

func TestTheSkyAndItsLightFollowTheSun(t *testing.T) {
	s := newSet(t, shape("ball", "sphere", vec{}, vec{1, 1, 1}, white))
	s.Camera.Eye = vec{0, -1, 4}
	noon := s.shoot()
	s.Sky.SunElevation, s.Sky.SunAzimuth = 1, 0
	sunset := s.shoot()
	s.Sky.SunElevation = -20
	night := s.shoot()
	expect(t, noon.pixel(48, 0).is(blue), "the sky at noon is %v", noon.pixel(48, 0))
	glow := sunset.pixel(20, 68)
	expect(t, glow[0] > glow[2]+40, "the horizon at sunset is %v", glow)
	expect(t, night.pixel(48, 0).level() < 40 && night.at(0, 0, 0.5).level() < noon.at(0, 0, 0.5).level()/2, "night is too bright")
}

func TestGoldMirrorsTheSkyAboveAndTheGroundBelow(t *testing.T) {
	ball := shape("ball", "sphere", vec{}, vec{3, 3, 3}, rgb{1, 0.71, 0.29})
	ball.Material.Metalness, ball.Material.Roughness = 1, 0.15
	s := newSet(t, ball)
	s.Sky.SunAzimuth = 0
	p := s.shoot()
	above, below := p.at(0.3, 0.4, 1.4), p.at(0.3, -0.4, 1.4)
	expect(t, above[0] > 130 && above[0] > above[2]+20 && above.level() > below.level()+15, "away from the sun it is %v above and %v below", above, below)
}

func TestFogHidesWhatIsFar(t *testing.T) {
	s := newSet(t, cube("near", vec{-1, 0, 0}, green), shape("far", "box", vec{20, 0, -80}, vec{20, 20, 1}, green))
	expect(t, s.shoot().at(20, 0, -80).is(green), "the far wall is hidden without fog")
	s.Sky.Fog, s.Sky.FogColor = 0.06, &red
	p := s.shoot()
	expect(t, p.at(-1, 0, 0).is(green) && p.at(20, 0, -80).is(red), "near is %v and far is %v", p.at(-1, 0, 0), p.at(20, 0, -80))
}

func TestOcclusionDarkensCornersOnly(t *testing.T) {
	s := onFloor(t, shape("wall", "box", vec{0, 1, -0.5}, vec{6, 2, 1}, white))
	s.Camera.Eye, s.Width, s.Height = vec{0, 3, 4}, 160, 160
	plain := s.shoot()
	s.Sky.Occlusion = 1.5
	occluded := s.shoot()
	expect(t, occluded.at(0, 0, 0.08).level() < plain.at(0, 0, 0.08).level()-8, "the corner went from %v to %v", plain.at(0, 0, 0.08), occluded.at(0, 0, 0.08))
	expect(t, occluded.at(0, 0, 1.6) == plain.at(0, 0, 1.6), "open floor went from %v to %v", plain.at(0, 0, 1.6), occluded.at(0, 0, 1.6))
}

func TestBloomSpreadsOnlyWhatIsVeryBright(t *testing.T) {
	ember := cube("ember", vec{0, 0, 0.5}, red)
	s := newSet(t, ember, wall(white)).unlit()
	s.Sky.Bloom, ember.Material.Emission = 1, rgb{0.7}
	dim := s.shoot().at(0.9, 0, 0)
	ember.Material.Emission = rgb{15}
	bright := s.shoot().at(0.9, 0, 0)
	expect(t, dim.level() < 3 && bright.is(red), "beside a dim thing it is %v, and beside a bright one %v", dim, bright)
}

func TestExposureAndGradesChangeTheResponse(t *testing.T) {
	s := newSet(t, wall(rgb{0.3, 0.2, 0.2}))
	graded := func(name string, exposure float32) color {
		s.Sky.Grade, s.Sky.Exposure = name, exposure
		return s.shoot().at(0, 0, 0)
	}
	neutral, warm, cool, noir := graded("neutral", 0), graded("warm", 0), graded("cool", 0), graded("noir", 0)
	expect(t, graded("neutral", 1).level() > neutral.level()+30, "one stop more does not brighten")
	expect(t, warm[0]-warm[2] > neutral[0]-neutral[2] && cool[0]-cool[2] < neutral[0]-neutral[2], "warm %v, neutral %v, cool %v", warm, neutral, cool)
	expect(t, noir[0] == noir[2], "noir is %v", noir)
}

func TestMultisamplingSoftensEdges(t *testing.T) {
	ball := shape("ball", "sphere", vec{}, vec{2, 2, 2}, white)
	ball.Material.Emission = rgb{0.6, 0.6, 0.6}
	s := newSet(t, ball, shape("wall", "box", vec{0, 0, -2}, vec{9, 9, 1}, white)).unlit()
	between := func(c color) bool { return c.level() > 20 && c.level() < 190 }
	hard := s.shoot().count(between)
	s.Samples = 4
	soft := s.shoot().count(between)
	expect(t, hard == 0 && soft > 50, "%d pixels are partly covered without it, and %d with", hard, soft)
}
