package viewportpanel

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

const learnedKey = "viewport.navigated"

// addAtFoot centres a card of at least some width at the foot of the viewport, where toasts keep clear of it.
func (vp *panel) addAtFoot(width float32, card fyne.CanvasObject) {
	const margin = 8
	vp.AddOverlay(container.NewBorder(nil, widgets.Inset(margin, margin, container.NewCenter(widgets.Sized(width, 0, card))), nil, nil))
	vp.KeepClear(func() float32 {
		if !card.Visible() {
			return 0
		}
		return margin + card.MinSize().Height
	})
}

// mountHint tells a new user how to move the camera, until the returned function says that they have.
func (vp *panel) mountHint() (learned func()) {
	preferences := fyne.CurrentApp().Preferences()
	known := preferences.Bool(learnedKey)
	text := widgets.Caption("Right-drag to orbit  ·  with Shift to pan  ·  wheel to zoom")
	text.Color = theme.Text
	hint := widgets.Card(theme.Fade(theme.Backdrop, 0xb0), color.Transparent, widgets.Inset(4, 10, text))
	vp.addAtFoot(0, hint)
	// With a selection, the scrubber may stand in the same spot.
	follow := func() { widgets.SetVisible(hint, !known && vp.editing() && !vp.HasSelection()) }
	vp.OnChange(func(session.Change) { follow() })
	return func() {
		if !known {
			known = true
			preferences.SetBool(learnedKey, true)
			follow()
		}
	}
}
