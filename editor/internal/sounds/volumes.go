package sounds

import (
	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
)

const mutedKey = "sound.muted"

func preferences() fyne.Preferences { return fyne.CurrentApp().Preferences() }

// Volume returns the user's volume for a bus, from 0 to 1.
func Volume(bus world.Bus) float64 { return preferences().FloatWithFallback("sound."+string(bus), 1) }

// SetVolume changes it, and remembers it.
func SetVolume(s *session.Session, bus world.Bus, volume float64) {
	preferences().SetFloat("sound."+string(bus), volume)
	preferences().SetBool(mutedKey, false)
	apply(s)
}

func apply(s *session.Session) {
	volumes := map[world.Bus]float64{}
	for _, bus := range world.MasterBus.Values() {
		volumes[world.Bus(bus)] = Volume(world.Bus(bus))
	}
	if preferences().Bool(mutedKey) {
		volumes[world.MasterBus] = 0
	}
	s.Engine.Sound.SetVolumes(volumes)
}

// Mount gives the engine the user's volumes, and adds the command that mutes it.
func Mount(s *session.Session) {
	apply(s)
	s.Register(session.Command{
		ID: "play.mute", Title: "Mute", Menu: session.PlayMenu, Group: "controls", Icon: theme.Icon("sound"),
		Checked: func() bool { return preferences().Bool(mutedKey) },
		Run: func() {
			preferences().SetBool(mutedKey, !preferences().Bool(mutedKey))
			apply(s)
		},
	})
}

// MountEditing lets a sound be added from the menu, or by dropping its file on the window.
func MountEditing(s *session.Session) {
	place := func(asset string) {
		objects.Place(s, "Add a sound", &arrangement.Arrangement{Objects: world.NewObjects(Emitter(asset))})
	}
	s.Register(session.Command{ID: "add.sound", Title: "Sound", Menu: session.AddMenu, Group: "more", Icon: theme.Icon("sound"), Run: func() { place("water") }})
	for _, suffix := range world.SoundRef.Extensions() {
		s.OnDrop(suffix, func(path string) { importFile(s, path, place) })
	}
}
