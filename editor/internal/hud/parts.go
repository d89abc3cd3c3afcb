package hud

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/look"
	"github.com/atelier/atelier/editor/internal/ui"
	"github.com/atelier/atelier/viewport"
)

// lineWidth is the widest that a line of text over the picture may be.
const lineWidth = 380

// glass backs content so that it can be read over any picture.
func glass(content fyne.CanvasObject) fyne.CanvasObject {
	return ui.Card(look.Fade(look.Backdrop, 0xd0), look.Fade(look.Text, 0x20), ui.Inset(7, 11, content))
}

func words(text string, ink color.Color) *canvas.Text {
	return &canvas.Text{Text: ui.Elide(text, lineWidth, look.TextSize, fyne.TextStyle{}), Color: ink, TextSize: look.TextSize}
}

func icon(name string, ink color.NRGBA) fyne.CanvasObject {
	return ui.NewIcon(look.Tint(look.Icon(name), ink))
}

// keyed shows a key's cap beside what it does.
func keyed(key, does string) fyne.CanvasObject {
	name := ui.Heading(viewport.KeyCaps(key))
	name.TextSize = look.CaptionSize
	return ui.Line(7, container.NewStack(ui.Plate(look.Raised), ui.Inset(2, 6, name)), words(does, look.Text))
}
