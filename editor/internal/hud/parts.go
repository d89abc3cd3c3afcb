package hud

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

// lineWidth is the widest that a line of text over the picture may be.
const lineWidth = 380

// glass backs content so that it can be read over any picture.
func glass(content fyne.CanvasObject) fyne.CanvasObject {
	return widgets.Card(theme.Fade(theme.Backdrop, 0xd0), theme.Fade(theme.Text, 0x20), widgets.Inset(7, 11, content))
}

func words(text string, ink color.Color) *canvas.Text {
	return &canvas.Text{Text: widgets.Elide(text, lineWidth, theme.TextSize, fyne.TextStyle{}), Color: ink, TextSize: theme.TextSize}
}

func icon(name string, ink color.NRGBA) fyne.CanvasObject {
	return widgets.NewIcon(theme.Tint(theme.Icon(name), ink))
}

// keyed shows a key's cap beside what it does.
func keyed(key, does string) fyne.CanvasObject {
	name := widgets.Heading(key)
	name.TextSize = theme.CaptionSize
	return widgets.Line(7, container.NewStack(widgets.Plate(theme.Raised), widgets.Inset(2, 6, name)), words(does, theme.Text))
}
