package editor

import (
	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/presentation"
)

const qualityKey = "quality"

// applyQuality sets the viewport's preset to the one asked for, or with nil to the one last chosen in the menu.
func applyQuality(e *engine.Engine, asked *presentation.Preset) {
	if asked == nil {
		asked = new(presentation.Automatic)
		_ = asked.UnmarshalText([]byte(fyne.CurrentApp().Preferences().String(qualityKey))) // None has been chosen.
	}
	e.Graphics.SetPreset(*asked)
}

func registerQuality(s *session.Session) {
	for preset, title := range []string{
		presentation.Automatic: "Automatic quality", presentation.Low: "Low quality", presentation.Medium: "Medium quality", presentation.High: "High quality",
	} {
		preset := presentation.Preset(preset)
		s.Register(session.Command{
			ID: "view.quality." + preset.String(), Title: title, Menu: session.ViewMenu + "/Quality", Group: "panels", Anywhere: true,
			Checked: func() bool { return s.State().Graphics.Preset == preset },
			Run: func() {
				s.Graphics.SetPreset(preset)
				fyne.CurrentApp().Preferences().SetString(qualityKey, preset.String())
			},
		})
	}
}
