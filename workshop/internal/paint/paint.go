// Package paint holds the small drawing helpers that the workshop's widgets share.
package paint

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
)

// Fade returns c with its opacity multiplied by opacity.
func Fade(c color.Color, opacity float64) color.NRGBA {
	faded := straight(c)
	faded.A = uint8(float64(faded.A)*opacity + 0.5)
	return faded
}

// Blend returns the colour that lies amount of the way from one colour to another.
func Blend(from, to color.Color, amount float64) color.NRGBA {
	a, b := straight(from), straight(to)
	mix := func(x, y uint8) uint8 { return uint8(float64(x) + (float64(y)-float64(x))*amount + 0.5) }
	return color.NRGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: mix(a.A, b.A)}
}

// Opaque returns the colour with the given sRGB bytes.
func Opaque(srgb [3]uint8) color.NRGBA {
	return color.NRGBA{R: srgb[0], G: srgb[1], B: srgb[2], A: 255}
}

func straight(c color.Color) color.NRGBA {
	converted, _ := color.NRGBAModel.Convert(c).(color.NRGBA)
	return converted
}

// Place moves and resizes an object.
func Place(object fyne.CanvasObject, x, y, width, height float32) {
	object.Move(fyne.NewPos(x, y))
	object.Resize(fyne.NewSize(width, height))
}

// Elide shortens text with an ellipsis until it fits the width, since Fyne does not clip text.
func Elide(text string, size float32, style fyne.TextStyle, width float32) string {
	if fyne.MeasureText(text, size, style).Width <= width {
		return text
	}
	runes := []rune(text)
	fits, tooLong := 0, len(runes)
	for tooLong-fits > 1 {
		middle := (fits + tooLong) / 2
		if fyne.MeasureText(string(runes[:middle])+"…", size, style).Width <= width {
			fits = middle
		} else {
			tooLong = middle
		}
	}
	if fits == 0 {
		return ""
	}
	return string(runes[:fits]) + "…"
}

// Fit gives a text object as much of text as fits its present width.
func Fit(object *canvas.Text, text string) {
	if fitted := Elide(text, object.TextSize, object.TextStyle, object.Size().Width); fitted != object.Text {
		object.Text = fitted
		object.Refresh()
	}
}

// CanvasOf returns the canvas that shows an object, or nil when none does.
func CanvasOf(object fyne.CanvasObject) fyne.Canvas {
	return fyne.CurrentApp().Driver().CanvasForObject(object)
}

// Adopt makes CanvasOf work for objects that were only just put in a window. Fyne otherwise finds them at its
// next frame, and until then they can neither take the keyboard nor tell where they are.
func Adopt() {
	for _, window := range fyne.CurrentApp().Driver().AllWindows() {
		if walker, ok := window.Canvas().(interface{ EnsureMinSize() bool }); ok {
			walker.EnsureMinSize()
		}
	}
}
