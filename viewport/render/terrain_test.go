package render

import (
	"slices"
	"testing"

	"github.com/atelier/atelier/presentation"
)

const cells = 32

func grid(value func(x, z int) int16) presentation.Grid {
	rows := make(presentation.Grid, cells+1)
	for z := range rows {
		for x := range cells + 1 {
			rows[z] = append(rows[z], value(x, z))
		}
	}
	return rows
}

func eastHalf(value int16) presentation.Grid {
	return grid(func(x, _ int) int16 { return value * int16(min(x/(cells/2), 1)) })
}

// lawn is flat green ground with a metre to a cell, on which a deck grows unless it is "".
func lawn(deck string) *presentation.Terrain {
	terrain := &presentation.Terrain{Size: cells, Cells: cells, Colors: [4]rgb{{0.1, 0.3, 0.03}, red, white, blue}}
	if deck != "" {
		terrain.Foliage = &presentation.Foliage{Deck: deck, Blades: 300_000, Height: 0.5}
	}
	return terrain
}

func TestTerrainFollowsSculptingAndPainting(t *testing.T) {
	s := newSet(t)
	s.Terrain, s.Camera.Eye, s.Camera.Target = lawn(""), vec{0, 2, 12}, vec{0, 1, 0}
	c := s.canvas(shared)
	expect(t, !s.stageOn(c).at(0, 2.5, -6).is(green), "flat ground reaches above the eye")
	s.Terrain.Heights = grid(func(_, z int) int16 { return int16(max(cells/2-z, 0) * 45) })
	s.Terrain.Paint[0] = eastHalf(255)
	p := s.stageOn(c)
	expect(t, p.at(-3, 2.7, -6).is(green) && p.at(3, 2.7, -6).is(red), "the hill is %v to the west and %v to the east", p.at(-3, 2.7, -6), p.at(3, 2.7, -6))
	expect(t, p.differing(s.shoot()) == 0, "the edited terrain differs from one drawn afresh")
}

func TestAHillCastsAShadow(t *testing.T) {
	s := newSet(t)
	s.Terrain, s.Camera.Eye = lawn(""), vec{0, 14, 8}
	s.Sky.SunShadows, s.Sky.SunElevation, s.Sky.SunAzimuth = true, 25, 90
	flat := s.shoot().at(-3, 0, 0)
	s.Terrain.Heights = eastHalf(300)
	shaded := s.shoot().at(-3, 0, 0)
	expect(t, shaded.level() < flat.level()-12, "the ground is %v in the open and %v under the hill", flat, shaded)
}

func inMeadow(t *testing.T, deck string) *set {
	s := newSet(t)
	s.Terrain, s.Camera.Eye, s.Camera.Target, s.Width, s.Height = lawn(deck), vec{0, 1.2, 2.5}, vec{0, 0, 0}, 160, 160
	return s
}

func TestEachDeckGrowsItsOwnPlants(t *testing.T) {
	pictures := []shot{inMeadow(t, "").shoot()}
	for _, deck := range []string{"meadow", "clover", "alpine", "autumn", "lavender"} {
		p := inMeadow(t, deck).shoot()
		expect(t, p.contrast() > 1.5*pictures[0].contrast(), "%s is as smooth as bare ground: %.1f", deck, p.contrast())
		expect(t, !slices.ContainsFunc(pictures, func(other shot) bool { return p.differing(other) < 5000 }), "%s looks like an earlier deck", deck)
		pictures = append(pictures, p)
	}
}

// half returns the picture with only its left or right part kept.
func (p shot) half(right bool) shot {
	part := *p.RGBA
	part.Pix = slices.Clone(p.Pix)
	for i := range part.Pix {
		if x := i / 4 % p.Rect.Dx(); right && x < p.Rect.Dx()*3/4 || !right && x > p.Rect.Dx()/4 {
			part.Pix[i] = 0
		}
	}
	return shot{&part, p.viewpoint}
}

func TestWindMovesGrassExceptWhereItIsCleared(t *testing.T) {
	s := inMeadow(t, "meadow")
	s.Terrain.Foliage.Cleared = eastHalf(255)
	c := s.canvas(shared)
	calm := s.stageOn(c)
	s.Time = 3
	later, frame := s.frameOf(c)
	expect(t, later.differing(calm) == 0 && !frame.Animated, "grass moves without wind")
	s.Sky.WindStrength = 1
	windy := s.stageOn(c)
	s.Time = 4
	later, frame = s.frameOf(c)
	expect(t, frame.Animated && later.half(false).differing(windy.half(false)) > 100, "grass stands still in the wind")
	expect(t, later.half(true).differing(windy.half(true)) == 0, "something grows on cleared ground")
}

func TestGrassTakesTheGroundsColour(t *testing.T) {
	s := inMeadow(t, "meadow")
	s.Terrain.Colors[0] = red
	p := s.shoot()
	expect(t, p.area(red) > 20*p.area(green), "%d pixels are red and %d green", p.area(red), p.area(green))
}

func TestWaterDeepensFromItsShoreRipplesAndMirrorsTheSky(t *testing.T) {
	pond := shape("pond", "plane", vec{0, 1, 0}, vec{30, 1, 30}, white)
	pond.Water = &presentation.Water{Color: rgb{0, 0, 0.5}, Clarity: 2, Ripples: 1}
	s := newSet(t, pond)
	s.Terrain, s.Camera.Eye, s.Camera.Target = lawn(""), vec{0, 14, 0.1}, vec{0, 1, 0}
	s.Terrain.Colors[0], s.Terrain.Heights = red, grid(func(x, _ int) int16 { return int16(100 + (x-cells/2-2)*40) })
	p := s.shoot()
	expect(t, p.at(1.3, 1, 0).is(red) && p.at(-5, 1, 0).is(blue), "the shallows are %v and the deep is %v", p.at(1.3, 1, 0), p.at(-5, 1, 0))
	foam := p.count(func(c color) bool { return c[1] > p.at(1.3, 1, 0)[1]+50 })
	expect(t, foam > 20, "the shore has %d pixels of foam", foam)

	s.Camera.Eye, s.Camera.Target = vec{-5, 1.5, 10}, vec{-5, 1, 0}
	low := s.shoot()
	expect(t, low.at(-6, 1, -2)[1] > p.at(-5, 1, 0)[1]+60, "at a low angle it is %v, which mirrors no sky", low.at(-6, 1, -2))
	s.Time = 2
	expect(t, s.shoot().differing(low) > 200, "it does not ripple")
}

func TestWaterMirrorsWhatStandsBesideIt(t *testing.T) {
	pond := shape("pond", "plane", vec{}, vec{30, 1, 30}, white)
	pond.Water = &presentation.Water{Clarity: 1}
	s := newSet(t, pond, shape("tower", "box", vec{0, 1, -4}, vec{2, 2, 1}, red))
	s.Camera.Eye, s.Camera.Target = vec{0, 1, 4}, vec{0, 0.5, -4}
	p := s.shoot()
	expect(t, p.at(0, -1, -3.5).is(red) && !p.at(2.5, -1, -3.5).is(red), "below the tower it is %v, and beside it %v", p.at(0, -1, -3.5), p.at(2.5, -1, -3.5))
}
