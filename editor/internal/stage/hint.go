package stage

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/look"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/ui"
)

const learnedKey = "viewport.navigated"

// mountHint tells a new user how to move the camera, until the returned function says that they have.
func (st *stage) mountHint() (learned func()) {
	preferences := fyne.CurrentApp().Preferences()
	known := preferences.Bool(learnedKey)
	text := ui.Caption("Right-drag to orbit  ·  with Shift to pan  ·  wheel to zoom")
	text.Color = look.Text
	hint := ui.Card(look.Fade(look.Backdrop, 0xb0), color.Transparent, ui.Inset(4, 10, text))
	st.AddOverlay(container.NewBorder(nil, ui.Inset(8, 8, container.NewCenter(hint)), nil, nil))
	// With a selection, the scrubber may stand in the same spot.
	follow := func() { ui.SetVisible(hint, !known && st.editing() && !st.HasSelection()) }
	st.OnChange(func(session.Change) { follow() })
	return func() {
		if !known {
			known = true
			preferences.SetBool(learnedKey, true)
			follow()
		}
	}
}
