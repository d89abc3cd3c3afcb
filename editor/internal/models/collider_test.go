package models

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
)

func TestEachColliderIsNamedExplainedAndDrawn(t *testing.T) {
	arch, _ := mesh.Shape(string(world.Arch))
	model := &mesh.Model{Nodes: []mesh.Node{{Parent: -1, Rotation: mgl64.QuatIdent(), Scale: mgl64.Vec3{1, 1, 1}}}, Parts: []mesh.Part{{Mesh: arch}}}
	inked := func(picture *image.NRGBA) (count int) {
		for i := range len(picture.Pix) / 4 {
			if picture.NRGBAAt(i%picture.Rect.Dx(), i/picture.Rect.Dx()) == theme.Good {
				count++
			}
		}
		return count
	}
	ink := map[string]int{}
	for _, choice := range append(world.Collider("").Values(), noCollider) {
		if colliderTitles[choice] == "" || colliderMeaning(choice, model) == "" {
			t.Errorf("%s has no title or no meaning", choice)
		}
		ink[choice] = inked(drawCollider(choice, model))
	}
	if ink["auto"] != ink["mesh"] || ink["box"] == 0 || ink["box"] >= ink["mesh"] || ink[noCollider] != 0 {
		t.Errorf("the pixels of each collider are %v", ink)
	}
}
