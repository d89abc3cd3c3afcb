package inspector

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/material/exchange"
	"github.com/atelier/atelier/editor/internal/textures"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
)

func assetsOfKind(w *world.World, kind world.RefKind) (paths []string) {
	for _, asset := range w.Assets() {
		if world.AssetKindOf(string(asset)) == kind {
			paths = append(paths, string(asset))
		}
	}
	return paths
}

// imagePicker offers the images that the world uses already, the texture scripts, and any other file.
func (in *inspector) imagePicker(image form.Slot, choose func(asset string)) form.Part {
	s := in.session
	title := func(asset string) string { return orNone(textures.Title(asset)) }
	picker := withNone(form.Picker{
		Title: title, Choose: textures.Providing(s, choose),
		Options: func() []form.Option {
			return slices.Concat(form.Options(assetsOfKind(s.World(), world.ImageRef), title), textures.Options(s))
		},
		More: fyne.MenuItem{Label: "An image file…", Icon: theme.Icon("open"), Action: func() { exchange.ChooseImage(s, choose) }},
	})
	return form.Stack(form.Labelled(image, picker.For(image)), textures.Rows(s, image))
}

func (in *inspector) matcapRows(material form.Slot) form.Part {
	shaded := func() bool {
		shading, mixed := material.At("shading").Text()
		return world.Shading(shading) == world.Matcap && !mixed
	}
	return form.When(shaded, func() form.Part { return in.imagePicker(material.At("matcap"), material.At("matcap").SetText) })
}
