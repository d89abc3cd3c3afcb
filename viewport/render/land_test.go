package render

import (
	"testing"

	"github.com/atelier/atelier/presentation"
)

// bladesOn counts the points in the middle of a red floor that something covers.
func bladesOn(p shot, y float64) (count int) {
	for x := -0.6; x < 0.6; x += 0.02 {
		for z := -0.6; z < 0.6; z += 0.02 {
			if !p.at(x, y, z).is(red) {
				count++
			}
		}
	}
	return count
}

func TestGrassDoesNotGrowThroughAFloor(t *testing.T) {
	s := inMeadow(t, "meadow")
	s.Camera.Eye = vec{0, 4, 0.5}
	floor := shape("floor", "box", vec{0, -0.45, 0}, vec{2.4, 1, 2.4}, red)
	s.objects = append(s.objects, floor)
	c := s.canvas(shared)
	p := s.stageOn(c)
	expect(t, bladesOn(p, 0.05) == 0, "grass covers %d points of the floor", bladesOn(p, 0.05))
	for step, change := range []func(){
		func() { floor.Matrix[12]++ },
		func() { s.Terrain.Heights = eastHalf(30) },
		func() { s.objects = nil },
	} {
		change()
		expect(t, s.stageOn(c).differing(s.shoot()) == 0, "the grass does not follow change %d", step)
	}
}

func TestGrassGrowsUnderARoofAndOverACellar(t *testing.T) {
	s := inMeadow(t, "meadow")
	s.Camera.Eye = vec{0, 1.2, 1}
	s.Sky.SunShadows = false
	open := s.shoot()
	s.objects = []*object{shape("roof", "box", vec{0, 3, 0}, vec{9, 0.2, 9}, red), shape("cellar", "box", vec{0, -2, 0}, vec{9, 2, 9}, red)}
	expect(t, s.shoot().differing(open) == 0, "the grass differs")
}

func TestTheLandGoesOnBeyondItsEdgeAndHidesNothing(t *testing.T) {
	s := newSet(t, shape("sunken", "box", vec{3, -3, -24}, vec{3, 3, 3}, blue))
	s.Terrain, s.Camera.Eye, s.Camera.Target = lawn(""), vec{0, 9, -6}, vec{0, 0, -18}
	s.Terrain.Colors[0] = red
	p := s.shoot()
	for _, z := range []float64{-15, -16, -17, -24} {
		expect(t, p.at(-3, 0, z).is(red), "the ground at z = %g is %v", z, p.at(-3, 0, z))
	}
	expect(t, p.at(3, -1.5, -24).is(blue), "the box beyond the edge is %v", p.at(3, -1.5, -24))
}

func TestEachFoliageLayerHasItsOwnPlaceAndDistance(t *testing.T) {
	s := inMeadow(t, "")
	s.Camera.Eye, s.Terrain.Paint[2] = vec{0, 3, 2.5}, grid(func(int, int) int16 { return 255 })
	c := s.canvas(shared)
	bare := s.stageOn(c)
	s.Terrain.Foliage = &presentation.Foliage{Deck: "meadow", Blades: 300_000, Height: 0.5}
	expect(t, s.stageOn(c).differing(bare) == 0, "grass grows on sand by itself")
	westOnly := grid(func(x, _ int) int16 { return int16(510*min(x/(cells/2), 1) - 255) })
	s.Terrain.MoreFoliage = []presentation.Foliage{{Deck: "lavender", Blades: 300_000, Height: 0.3, Cleared: westOnly}}
	p := s.stageOn(c)
	expect(t, p.half(false).differing(bare.half(false)) > 500, "the second layer does not grow where it is brushed")
	expect(t, p.half(true).differing(bare.half(true)) == 0, "the second layer grows where it is cleared")
	s.Terrain.MoreFoliage[0].Distance = 1
	expect(t, s.stageOn(c).differing(bare) == 0, "plants are drawn beyond their distance")
}

func TestAPaintWearsItsRecipeInTiles(t *testing.T) {
	s := newSet(t, cube("sample", vec{0, -9, 0}, white))
	s.wear(s.objects[0], "ramp", `{"id": "uv", "op": "input", "source": "uv"}, {"id": "tiled", "op": "fract", "a": "uv"}`, `"color": "tiled"`)
	s.objects, s.Terrain, s.Camera.Eye = nil, lawn(""), vec{0, 16, 0.1}
	s.Terrain.Paint[2] = eastHalf(255)
	plain := s.shoot()
	s.Terrain.Materials[3] = presentation.PaintMaterial{Recipe: "ramp", Tile: 3}
	p := s.stageOn(s.canvas(shared))
	expect(t, p.half(false).differing(plain.half(false)) == 0, "the recipe shows where its paint is not")
	for _, x := range []float64{0, 3} {
		expect(t, p.at(x+2.6, 0, 0.3).is(red) && p.at(x+0.3, 0, 2.6).is(green), "the tile at %g has %v and %v", x, p.at(x+2.6, 0, 0.3), p.at(x+0.3, 0, 2.6))
	}
}
