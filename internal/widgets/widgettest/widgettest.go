// Package widgettest finds and works widgets under Fyne's test driver, with no real window.
package widgettest

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
)

// Shown lists what is visible, each object before its contents.
func Shown(o fyne.CanvasObject) []fyne.CanvasObject {
	if o == nil || !o.Visible() {
		return nil
	}
	all, children := []fyne.CanvasObject{o}, []fyne.CanvasObject(nil)
	switch o := o.(type) {
	case *fyne.Container:
		children = o.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(o).Objects()
	}
	for _, child := range children {
		all = append(all, Shown(child)...)
	}
	return all
}

// Name returns an object's accessible name or its text.
func Name(o fyne.CanvasObject) string {
	switch o := o.(type) {
	case interface{ AccessibleName() string }:
		return o.AccessibleName()
	case *canvas.Text:
		return o.Text
	}
	return ""
}

// Texts lists the visible texts and accessible names.
func Texts(view fyne.CanvasObject) []string {
	var texts []string
	for _, o := range Shown(view) {
		if text := Name(o); text != "" {
			texts = append(texts, text)
		}
	}
	return slices.Compact(texts)
}

// Shows reports whether a text is visible.
func Shows(view fyne.CanvasObject, text string) bool { return slices.Contains(Texts(view), text) }

// After returns the first T from a text on, such as the control beside a label.
func After[T fyne.CanvasObject](t testing.TB, view fyne.CanvasObject, text string) T {
	t.Helper()
	return firstFrom[T](t, Shown(view), text)
}

// Tap taps the button, or other tappable widget, that shows a text.
func Tap(t testing.TB, view fyne.CanvasObject, text string) {
	t.Helper()
	all := Shown(view)
	slices.Reverse(all)
	test.Tap(firstFrom[interface {
		fyne.CanvasObject
		fyne.Tappable
	}](t, all, text))
}

func firstFrom[T fyne.CanvasObject](t testing.TB, all []fyne.CanvasObject, text string) (none T) {
	t.Helper()
	if at := slices.IndexFunc(all, func(o fyne.CanvasObject) bool { return Name(o) == text }); at >= 0 {
		for _, o := range all[at:] {
			if found, ok := o.(T); ok {
				return found
			}
		}
	}
	t.Fatalf("no %T is shown at %q", none, text)
	return none
}

// Enter replaces the text of the focused field, and presses Enter.
func Enter(on fyne.Canvas, text string) {
	on.Focused().(fyne.Shortcutable).TypedShortcut(&fyne.ShortcutSelectAll{})
	for _, r := range text {
		on.Focused().TypedRune(r)
	}
	on.Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
}
