package viewportpanel

import (
	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/viewport"
)

// switches are the settings that outlast the window, by their keys in the user's preferences.
func switches(s *viewport.Settings) map[string]*bool {
	return map[string]*bool{
		"viewport.grid": &s.Grid, "viewport.guides": &s.Guides, "viewport.snap": &s.Snap, "viewport.local": &s.Local,
		"viewport.snapVertices": &s.SnapVertices, "viewport.snapFaces": &s.SnapFaces,
	}
}

func rememberedSettings() viewport.Settings {
	preferences := fyne.CurrentApp().Preferences()
	s := viewport.Settings{Tool: viewport.Move, Guides: true, SnapVertices: true, SnapFaces: true, BrushPaint: 1}
	for _, kind := range stepKinds {
		*kind.field(&s) = preferences.Float(kind.key)
	}
	for key, on := range switches(&s) {
		*on = preferences.BoolWithFallback(key, *on)
	}
	return s
}

// set changes the settings, and everything that shows them.
func (vp *panel) set(change func(*viewport.Settings)) {
	before := vp.view.Settings()
	s := before
	change(&s)
	vp.view.SetSettings(s)
	preferences, were := fyne.CurrentApp().Preferences(), switches(&before)
	for key, on := range switches(&s) {
		if *on != *were[key] {
			preferences.SetBool(key, *on)
		}
	}
	for _, kind := range stepKinds {
		if step := *kind.field(&s); step != *kind.field(&before) {
			preferences.SetFloat(kind.key, step)
		}
	}
	for _, follow := range vp.followers {
		follow(vp.view.Settings())
	}
	vp.Refresh()
}
