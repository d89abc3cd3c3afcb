package inspector

import (
	"path"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/sounds"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
)

// soundRows shows any struct that embeds world.Audio. One picker stands for its file and its preset.
func (in *inspector) soundRows(sound form.Slot) form.Part {
	s, file := in.session, sound.At("file").As("Sound")
	choose := func(source string) {
		form.ChangeEmbedded(sound.Inner(), "Choose the sound of", func(a *world.Audio) { a.SetSource(source) })
	}
	source := func() string {
		name, _ := file.Text()
		if name == "" {
			name, _ = sound.At("preset").Text()
		}
		return name
	}
	title := func(source string) string {
		if world.AssetKindOf(source) == world.SoundRef {
			return path.Base(source)
		}
		return form.Label(source)
	}
	picker := form.Picker{
		Title: func(string) string { return title(source()) }, Choose: choose,
		Options: func() []form.Option { return form.Options(sounds.Sources(s.World()), title) },
		More:    fyne.MenuItem{Label: "A sound file…", Icon: theme.Icon("open"), Action: func() { sounds.Choose(s, choose) }},
	}
	listen := sounds.PreviewButton(s, func() (string, float64) {
		volume, _ := form.Common(sound.At("volume"), func(volume *float64) float64 { return *volume })
		return source(), volume
	})
	return form.Stack(form.Labelled(file, form.Beside(picker.For(file), listen.With(widgets.Quiet))), form.Rest(sound, "file", "preset"))
}

func (in *inspector) addSound() {
	give(in.object.At("sound"), "Add a sound to", func(s *world.Sound) { s.Preset, s.Loop = "water", true })
}

// optionalSound is a switch, and the sound's rows while it is on.
func (in *inspector) optionalSound(sound form.Slot, text string, start world.SoundPreset) form.Part {
	add := sound.Add
	if start != "" {
		add = func() { give(sound, "Add a sound to", func(b *world.Backing) { b.Preset = start }) }
	}
	return form.Stack(form.Labelled(sound, form.Switch(sound, text, add)), form.When(sound.Present, func() form.Part { return in.soundRows(sound) }))
}

func (in *inspector) placeSoundRows() form.Part {
	mix := in.world.At("sound").As("World's mix")
	return form.Stack(
		in.optionalSound(in.place.At("music"), "Plays in this place", "music-calm"),
		in.optionalSound(in.place.At("ambience"), "Plays in this place", "birds"),
		form.Labelled(mix, form.Switch(mix, "Own volumes and sounds", mix.Add)),
		form.When(mix.Present, func() form.Part {
			replaceable := []string{"footstep", "door", "pickup", "ending"}
			parts := []form.Part{form.Rest(mix, replaceable...)}
			for _, name := range replaceable {
				parts = append(parts, in.optionalSound(mix.At(name), "Replaced", ""))
			}
			return form.Stack(parts...)
		}),
	)
}
