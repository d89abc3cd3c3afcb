package inspector

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func (in *inspector) placeForm() form.Part {
	name, air := in.place.At("name"), in.place.At("atmosphere")
	sky := slices.Concat(madeSky, picturedSky, everySky, []string{"skyImage"})
	wind, picture := []string{"windHeading", "windStrength"}, []string{"exposure", "adaptation", "grade", "bloom", "occlusion"}
	describe := func() (fyne.Resource, string) {
		return theme.Tint(theme.Icon("place"), theme.Accent), "This place. Select an object to edit that."
	}
	return form.Spaced(0,
		heading(form.Entry(name, "Unnamed", name.SetText), describe),
		form.Section{Title: "Sun and sky", Icon: "sun"}.Around(func() form.Part { return in.skyRows(air) }),
		form.Section{Title: "Fog and wind", Icon: "wind"}.Around(func() form.Part {
			return form.Stack(form.Rows(air, "fog"), fogColourRow(air.At("fogColor")), form.Rows(air, wind...))
		}),
		form.Section{Title: "Picture", Icon: "camera"}.Around(func() form.Part {
			return form.Stack(form.Rows(air, picture...), in.lookRows(air.At("look")), form.Rest(air, slices.Concat(sky, wind, picture, []string{"fog", "fogColor", "look", "camera"})...))
		}),
		form.Section{Title: "Traveler", Icon: "spawn", Folded: true}.Around(func() form.Part {
			spawn := in.place.At("spawn")
			return form.Stack(form.Row(spawn.At("position").As("Spawn")), form.Rest(spawn, "position"), form.Rows(air, "camera"), in.measureRows())
		}),
		form.Section{Title: "Traveler's figure", Icon: "npc", Folded: true}.Around(in.heroRows),
		form.Section{Title: "Sound", Icon: "sound", Folded: true}.Around(in.placeSoundRows),
		form.Section{Title: "Land", Icon: "terrain", Folded: true}.Around(in.terrainRows),
		otherSection("Other", in.place, "id", "name", "budget", "spawn", "atmosphere", "music", "ambience", "terrain", "surfaceGraphs", "surfaceGroups", "objects"),
		form.Section{Title: "World", Icon: "world", Folded: true}.Around(in.worldRows),
	)
}

func (in *inspector) worldRows() form.Part {
	start, id := in.world.At("start").As("Starts in"), in.place.At("id").As("Place ID")
	return form.Stack(
		form.Row(in.world.At("name").As("Title")),
		form.Rows(in.world, "about"), in.imagePicker(in.world.At("icon"), in.world.At("icon").SetText),
		form.Labelled(start, in.placePicker().For(start)),
		form.Labelled(id, form.Entry(id, "", in.renamePlace)),
		form.Rows(in.place, "budget"),
		form.Rest(in.world, "$schema", "format", "name", "about", "icon", "start", "traveler", "sound", "prefabs", "places"),
	)
}

func (in *inspector) renamePlace(id string) {
	s := in.session
	if s.Apply(edit.New("Change the place's ID", edit.RenamePlace(s.State().Place, id))) {
		s.Document.ShowPlace(id)
		s.Sync()
	}
	in.update()
}

func fogColourRow(colour form.Slot) form.Part {
	own := func() {
		form.Change(colour, "Colour the fog of", func(c **world.Color) { *c = &world.Color{0xc8, 0xd2, 0xdc} })
	}
	swatch := form.When(colour.Present, func() form.Part { return form.Control(colour.Inner()) })
	return form.Labelled(colour, form.Across(form.Switch(colour, "Its own", own), swatch))
}

// mood is a time of day or a weather, as the fields of an atmosphere that make it.
type mood struct {
	name                                  string
	sun                                   world.Color
	elevation, intensity, clouds, fog, ev float64
}

var moods = []mood{
	{"Noon", world.Color{0xff, 0xf4, 0xe2}, 62, 3, 0.3, 0.002, 0},
	{"Gold", world.Color{0xff, 0xd9, 0xa8}, 13, 3.4, 0.35, 0.005, 0},
	{"Dusk", world.Color{0xff, 0xb0, 0x80}, -1, 2, 0.45, 0.007, 0.4},
	{"Night", world.Color{0xff, 0xf4, 0xe2}, -20, 3, 0.15, 0.006, 0.6},
	{"Mist", world.Color{0xf0, 0xf2, 0xf5}, 30, 1.2, 0.9, 0.04, 0},
}

func moodButtons(air form.Slot) form.Part {
	var buttons []form.Part
	for _, m := range moods {
		buttons = append(buttons, form.Fixed(widgets.NewButton(nil, m.name, func() {
			form.Change(air, "Bring "+m.name+" to", func(a *world.Atmosphere) {
				a.SunColor, a.SunElevation, a.SunIntensity, a.Clouds, a.Fog, a.Exposure = m.sun, m.elevation, m.intensity, m.clouds, m.fog, m.ev
				a.Ambient = fields.Default[world.Atmosphere]().Ambient
			})
		})))
	}
	return form.Across(buttons...)
}
