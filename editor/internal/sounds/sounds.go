// Package sounds brings sound files into a world, previews sounds, and keeps the user's volumes.
package sounds

import (
	"context"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
)

// Sources lists the sound files that a world uses, and then the presets.
func Sources(w *world.World) (sources []string) {
	for _, asset := range w.Assets() {
		if loader.IsSound(string(asset)) {
			sources = append(sources, string(asset))
		}
	}
	return append(sources, world.SoundPreset("").Values()...)
}

// Choose asks for a sound file, and copies it into the world's folder.
func Choose(s *session.Session, chosen func(asset string)) {
	s.ChooseFile("Choose a sound", world.SoundRef.Extensions(), func(path string) { importFile(s, path, chosen) })
}

func importFile(s *session.Session, path string, chosen func(asset string)) {
	var asset string
	assets, name := s.State().Library, filepath.Base(path)
	s.Background("Importing "+name, func(context.Context, func(float64)) (err error) {
		if asset, err = loader.ImportSound(path, assets.Folder()); err == nil {
			assets.Forget(asset)
		}
		return err
	}, func(err error) {
		if s.Succeeded("Cannot use "+name, err) {
			chosen(asset)
		}
	})
}

// Emitter returns a new object that loops a file.
func Emitter(asset string) *world.Object {
	o := world.NewObject("sound")
	o.Name, o.Sound = strings.TrimSuffix(filepath.Base(asset), filepath.Ext(asset)), new(fields.Default[world.Sound]())
	o.Sound.SetSource(asset)
	o.Sound.Loop = true
	return o
}

// PreviewButton plays a sound once, or stops it.
func PreviewButton(s *session.Session, sound func() (source string, volume float64)) *widgets.ToolButton {
	button, playing := widgets.NewToolButton(theme.Icon("play"), "Listen", nil), false
	button.OnTapped = func() {
		source, volume := sound()
		if playing || source == "" || s.State().Play.Phase.Active() {
			s.Engine.Sound.EndPreview()
			return
		}
		playing = true
		button.SetIcon(theme.Icon("stop"))
		s.Engine.Sound.Preview(s.State().Library.Folder(), state.Voice{Source: source, Volume: volume, Pitch: 1}, func() {
			fyne.Do(func() {
				playing = false
				button.SetIcon(theme.Icon("play"))
			})
		})
	}
	return button
}
