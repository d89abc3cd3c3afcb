package render_test

import (
	"context"
	"fmt"
	"log"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render"
)

func Example() {
	ball := &presentation.Object{
		ID: "ball", Matrix: presentation.Identity, Mesh: presentation.Mesh{Shape: "sphere"},
		Material: presentation.Material{Color: presentation.RGB{0.8, 0.05, 0.05}, Roughness: 0.5, Opacity: 1},
	}
	daylight := presentation.Sky{SunElevation: 40, SunAzimuth: 160, SunColor: presentation.RGB{1, 1, 1}, SunIntensity: 3, Ambient: 1}
	scene, err := presentation.NewScene(presentation.Environment{Limits: presentation.StandardLimits, Sky: daylight}, []*presentation.Object{ball}, nil)
	if err != nil {
		log.Fatal(err)
	}

	renderer, err := render.Open(nil)
	if err != nil {
		log.Fatal(err)
	}
	defer renderer.Close()
	view := presentation.View{Camera: presentation.Camera{Eye: presentation.Vec3{0, 0, 2}, FOV: 50}, Width: 64, Height: 64, Samples: 1}
	picture, err := renderer.Picture(context.Background(), scene, nil, view)
	if err != nil {
		log.Print(err)
		return
	}
	middle := picture.RGBAAt(32, 32)
	fmt.Println("the ball is red:", middle.R/2 > middle.G)
	// Output: the ball is red: true
}
