package render

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
)

func TestAnImageOnAShapeTilesInMetresAndItsMapsTakeEffect(t *testing.T) {
	board := shape("board", "box", vec{}, vec{3, 1, 0.1}, rgb{1, 1, 1})
	s := newSet(t, board)
	file := func(name string, picture *mesh.Image) presentation.Asset {
		s.files.images[name] = picture
		return presentation.Asset{Path: name, Hash: hashOf(name)}
	}
	tiled, err := mesh.Intern(built("box").Tiled(mgl64.Diag3(mgl64.Vec3{3, 1, 0.1}), 1.5, 1.5))
	if err != nil {
		t.Fatal(err)
	}
	board.Mesh = presentation.Mesh{Built: tiled}
	board.Material.Maps = &presentation.Maps{Color: file("bands.png", stripes(6, opaqueRed, opaqueRed, hole, hole, opaqueGreen, opaqueGreen))}
	p := s.shoot()
	for _, left := range []float64{-1.5, 0} {
		expect(t, p.at(left+0.25, 0, 0.05).is(red) && p.at(left+1.25, 0, 0.05).is(green), "the tile from x = %g is not red and then green", left)
		expect(t, p.at(left+0.75, 0, 0.05) == newSet(t).shoot().at(left+0.75, 0, 0.05), "the tile from x = %g has no gap", left)
	}

	board.Material.Roughness, board.Material.Metalness = 1, 1
	grey := file("grey.png", stripes(1, [4]uint8{180, 180, 180, 255}))
	level := func(maps presentation.Maps) int {
		maps.Color, board.Material.Maps = grey, &maps
		return s.shoot().at(0, 0, 0.05).level()
	}
	plain := level(presentation.Maps{})
	up := level(presentation.Maps{Normal: file("up.png", stripes(1, [4]uint8{128, 220, 220, 255}))})
	occluded := level(presentation.Maps{Occlusion: file("dark.png", stripes(1, [4]uint8{0, 0, 0, 255}))})
	polished := level(presentation.Maps{Roughness: file("smooth.png", stripes(1, [4]uint8{30, 30, 30, 255}))})
	expect(t, up > plain+10 && occluded < plain-10 && max(polished-plain, plain-polished) > 10, "plain %d, tilted up %d, occluded %d, polished %d", plain, up, occluded, polished)
}
