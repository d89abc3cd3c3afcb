package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// CanvasOf returns the canvas that shows an object, or nil when none does.
func CanvasOf(o fyne.CanvasObject) fyne.Canvas { return fyne.CurrentApp().Driver().CanvasForObject(o) }

// WindowOf returns the window that shows an object, or nil.
func WindowOf(o fyne.CanvasObject) fyne.Window {
	for _, window := range fyne.CurrentApp().Driver().AllWindows() {
		if window.Canvas() == CanvasOf(o) {
			return window
		}
	}
	return nil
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

// Repaint asks for another frame, and keeps every texture. Fyne does not ask when a container is shown or its list
// of objects changes. Going through the object would not do: Fyne forgets the window of one hidden for a minute.
func Repaint() {
	for _, window := range fyne.CurrentApp().Driver().AllWindows() {
		if painted, ok := window.Canvas().(interface{ SetDirty() }); ok {
			painted.SetDirty()
		}
	}
}

// SetVisible shows or hides an object, and costs nothing when it already is so.
func SetVisible(o fyne.CanvasObject, visible bool) {
	switch {
	case visible == o.Visible():
		return
	case visible:
		o.Show()
	default:
		o.Hide()
	}
	Repaint()
}

// Below returns the canvas position of an object's bottom left corner.
func Below(o fyne.CanvasObject) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(o).AddXY(0, o.Size().Height+2)
}

// HeldModifiers returns the modifier keys that are down. Fyne's drag, scroll and key events do not say.
func HeldModifiers() fyne.KeyModifier {
	if driver, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		return driver.CurrentKeyModifiers()
	}
	return 0
}

// Held reports whether a modifier key is down.
func Held(modifier fyne.KeyModifier) bool { return HeldModifiers()&modifier != 0 }
