package swatch

import (
	"image"
	"image/color"

	"github.com/atelier/atelier/internal/srgb"
	"github.com/atelier/atelier/world/surface"
)

// drawLook returns a square picture of a look over the stand-in scene that the CPU reads.
func drawLook(look *surface.Recipe, images map[string]*image.NRGBA, side int) *image.RGBA {
	plain := &surface.Recipe{Format: 3, Kind: surface.LookKind, Nodes: []surface.Node{{ID: "scene", Op: "sceneColor"}}}
	plain.Outputs.Set("color", "scene")
	scene, redraw := surface.Compile(plain).Evaluator(nil, nil), surface.Compile(look).Evaluator(nil, images)
	picture, in := image.NewRGBA(image.Rect(0, 0, side, side)), surface.DefaultInputs()
	for y := range side {
		for x := range side {
			u, v := (float32(x)+0.5)/float32(side), (float32(y)+0.5)/float32(side)
			in.UV, in.LocalPosition = [3]float32{u, v}, [3]float32{u - 0.5, 0.5 - v}
			in.WorldPosition, in.Color = in.LocalPosition, scene.Evaluate(&in).Color
			c := redraw.Evaluate(&in).Color
			picture.SetRGBA(x, y, color.RGBA{R: srgb.ToByte(float64(c[0])), G: srgb.ToByte(float64(c[1])), B: srgb.ToByte(float64(c[2])), A: 255})
		}
	}
	return picture
}
