package render

import (
	"image"
	"testing"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
)

func TestAMatcapShadesByTheNormalAlone(t *testing.T) {
	s := newSet(t)
	ball := s.model("ball", vec{}, built("sphere"), mesh.DefaultMaterial())
	ball.Material.Shading = presentation.Matcap
	clay := s.shoot()
	lit, shaded := clay.at(-0.22, 0.3, 0.33), clay.at(0.22, -0.3, 0.33)
	expect(t, lit.level() > shaded.level()+60, "the clay runs from %v to %v", lit, shaded)

	quarters := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	for i := range 16 * 16 {
		copy(quarters.Pix[4*i:], [][]uint8{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {0, 0, 255, 255}}[i/128*2+i%16/8])
	}
	s.files.images["cap.png"] = mesh.NewImage(quarters)
	ball.Material.Matcap = presentation.Asset{Path: "cap.png", Hash: hashOf("cap.png")}
	s.objects = append(s.objects, shape("shape", "sphere", vec{1.1, 0, 0}, vec{1, 1, 1}, rgb{1, 1, 1}))
	s.objects[1].Material.Shading, s.objects[1].Material.Matcap = presentation.Matcap, ball.Material.Matcap
	p := s.shoot()
	for _, x := range []float64{0, 1.1} {
		left, right, below := p.at(x-0.3, 0.25, 0.31), p.at(x+0.2, 0.25, 0.38), p.at(x, -0.3, 0.4)
		expect(t, left.is(red) && right.is(green) && below.is(blue), "the ball at %v shows %v, %v and %v", x, left, right, below)
	}
	s.objects = append(s.objects, lamp("lamp", vec{0, 0, 2}, rgb{1, 1, 1}))
	expect(t, s.shoot().differing(p) == 0, "a lamp lights it")
}
