package inspector

import (
	"path"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/material/exchange"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
)

// The fields of an atmosphere that make a sky, those of a sky from an image, and those of both.
var (
	madeSky     = []string{"sunElevation", "sunAzimuth", "sunColor", "sunIntensity", "clouds"}
	picturedSky = []string{"skyTurn", "skyBrightness"}
	everySky    = []string{"sunShadows", "ambient", "indirectLight"}
)

func (in *inspector) skyRows(air form.Slot) form.Part {
	s, image := in.session, air.At("skyImage")
	pictured := func() bool {
		asset, _ := image.Text()
		return asset != ""
	}
	choose := image.SetText
	title := func(asset string) string {
		if asset == "" {
			return orNone(asset)
		}
		return path.Base(asset)
	}
	picker := withNone(form.Picker{
		Title: title, Choose: choose,
		Options: func() []form.Option { return form.Options(assetsOfKind(s.World(), world.SkyRef), title) },
		More: fyne.MenuItem{Label: "An HDR file…", Icon: theme.Icon("open"), Action: func() {
			s.ChooseFile("Choose a panorama of the sky", world.SkyRef.Extensions(), func(file string) { exchange.ImportImage(s, file, choose) })
		}},
	})
	return form.Stack(
		form.When(func() bool { return !pictured() }, func() form.Part { return form.Stack(moodButtons(air), form.Rows(air, madeSky...)) }),
		form.Labelled(image, picker.For(image)),
		form.When(pictured, func() form.Part { return form.Rows(air, picturedSky...) }),
		form.Rows(air, everySky...),
	)
}
