package models

import (
	"image"
	"image/color"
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

func TestTheModelIsShownInItsColoursWithNearPartsInFront(t *testing.T) {
	ball, _ := mesh.Shape(string(world.Sphere))
	green := mesh.DefaultMaterial()
	green.ColorMap = mesh.NewTexture(mesh.NewImage(&image.NRGBA{Pix: []byte{0, 255, 0, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}))
	behind := previewTurn.Transpose().Mul4(mgl64.Translate3D(0, 0, -1)).Mul4(mgl64.Scale3D(2, 2, 0.1))
	model := &mesh.Model{
		Nodes: []mesh.Node{{Parent: -1, Matrix: new(mgl64.Ident4())}, {Parent: -1, Matrix: &behind}},
		Parts: []mesh.Part{{Mesh: ball, Material: green}, {Mesh: ball, Material: &mesh.Material{Color: [4]float32{1, 0, 0, 1}}, Node: 1}},
	}
	picture := drawModel(model, 0)
	_, view := newPreview(model)
	at := func(x float64) color.NRGBA {
		pixel := view.Mul4(previewTurn.Transpose()).Mul4x1(mgl64.Vec4{x, 0, 0, 1})
		return picture.NRGBAAt(int(pixel[0]), int(pixel[1]))
	}
	if near, far, outside := at(0), at(0.8), at(1.1); near.G < 150 || near.R > 0 || far.R < 150 || far.G > 0 || outside.A > 0 {
		t.Errorf("from the middle outwards it is %v, %v and %v", near, far, outside)
	}
	model.Parts[0].Variants = map[int]*mesh.Material{0: {Color: [4]float32{0, 0, 1, 1}}}
	picture = drawModel(model, 1)
	if near, far := at(0), at(0.8); near.B < 150 || near.G > 0 || far.R < 150 {
		t.Errorf("in a variant that makes the near part blue it is %v and %v", near, far)
	}
}
