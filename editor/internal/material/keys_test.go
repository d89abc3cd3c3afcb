package material

import (
	"testing"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/internal/widgets/widgettest"
)

func (e editor) press(keys ...fyne.KeyName) {
	for _, key := range keys {
		e.Window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: key})
	}
}

func TestSwatchesFollowTheArrowKeys(t *testing.T) {
	e := openDialogOn(t, dimYard)
	e.tap("Close")
	e.Run("material.gallery")
	e.press(fyne.KeyRight, fyne.KeyDown, fyne.KeyRight, fyne.KeyUp, fyne.KeyReturn)
	expect(t, "the gallery's second recipe being added", e.yard().SurfaceGraphs[assets.Gallery()[1].ID] != nil, "true")

	e.tap("tar")
	e.press(fyne.KeyHome, fyne.KeyEnd, fyne.KeyLeft, fyne.KeyRight, fyne.KeyReturn)
	expect(t, "the workshop's title", widgettest.Shows(e.top(), "tar  ·  1 object"), "true")
}
