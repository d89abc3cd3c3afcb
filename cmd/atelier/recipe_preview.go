package main

import (
	"context"
	"slices"
	"strings"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

type recipePreviewCommand struct {
	recipeUse
	Output   string      `short:"o" required:"" placeholder:"PNG" help:"The file to write."`
	Size     pictureSize `default:"512x512" placeholder:"WxH" help:"The picture's size in pixels (512x512)."`
	Shape    world.Shape `default:"sphere" enum:"sphere,box,plane,cylinder,cone,ramp,gable,stairs,arch" help:"What wears the recipe: ${enum}."`
	Lighting string      `default:"studio" enum:"studio,daylight,sunset,night" help:"One of ${enum}."`
	Channel  string      `default:"lit" enum:"lit,color,roughness,metalness,emission,normal,alpha" help:"What to show: ${enum}."`
	Time     float64     `placeholder:"S" help:"The moment to show, in seconds (0)."`
}

var previewChannels = map[string]presentation.SurfaceChannel{
	"lit": presentation.Lit, "color": presentation.ColorChannel, "roughness": presentation.RoughnessChannel,
	"metalness": presentation.MetalnessChannel, "emission": presentation.EmissionChannel,
	"normal": presentation.NormalChannel, "alpha": presentation.AlphaChannel,
}

func (c *recipePreviewCommand) Run(ctx context.Context, terminal *console) error {
	if err := checkTime(c.Time); err != nil {
		return err
	}
	recipe, err := c.load(terminal)
	if err != nil {
		return err
	}
	file, err := claimOutput(c.Output, fileInputs(c.File), recipe.inputs)
	if err != nil {
		return err
	}
	material := fields.Default[world.Material]()
	material.Parameters = recipe.overrides
	lighting := slices.IndexFunc(projection.Lightings(), func(l projection.Lighting) bool { return strings.EqualFold(l.String(), c.Lighting) })
	preview := projection.Preview{
		Recipe: recipe.Recipe, Material: &material, Shape: c.Shape, Lighting: projection.Lightings()[lighting], Backdrop: true,
	}
	scene, err := preview.Scene(recipe.assets)
	if err != nil {
		return err
	}
	// The camera frames a square, so a tall picture needs more distance.
	zoom := min(float64(c.Size.X)/float64(c.Size.Y), 1)
	picture := subject{output: file, scene: scene, assets: recipe.assets, view: presentation.View{
		Camera: preview.Camera(0, 0, zoom), Width: c.Size.X, Height: c.Size.Y, Time: c.Time, Samples: 4, Channel: previewChannels[c.Channel],
	}}
	return picture.writePicture(ctx, terminal)
}
