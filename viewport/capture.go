package viewport

import (
	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// captureListener is told what a captured mouse does.
type captureListener struct {
	// moved gets pixels to the right and downwards, and scrolled gets notches.
	moved    func(right, down float64)
	scrolled func(notches float64)
}

// nativeWindow returns the GLFW window that shows an object, or nil under another driver. Fyne has no pointer
// capture, and gives away its window only as the current OpenGL context.
func nativeWindow(o fyne.CanvasObject) (native *glfw.Window) {
	driver := fyne.CurrentApp().Driver()
	for _, window := range driver.AllWindows() {
		if w, ok := window.(interface{ RunWithContext(func()) }); ok && window.Canvas() == driver.CanvasForObject(o) {
			w.RunWithContext(func() { native = glfw.GetCurrentContext() })
		}
	}
	return native
}

// capturePointer hides the pointer and takes the mouse's events from Fyne until release is called. Fyne would
// otherwise hover and click wherever the unseen pointer has got to, and show it again over any text field.
func capturePointer(window *glfw.Window, listener captureListener) (release func()) {
	window.SetInputMode(glfw.CursorMode, glfw.CursorDisabled)
	lastX, lastY := window.GetCursorPos()
	// GLFW follows an entry into the window with a position that is no movement.
	entering := false
	enter := window.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) { entering = entered })
	move := window.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) {
		right, down, moved := x-lastX, y-lastY, !entering
		if lastX, lastY, entering = x, y, false; moved {
			listener.moved(right, down)
		}
	})
	scroll := window.SetScrollCallback(func(_ *glfw.Window, _, notches float64) { listener.scrolled(notches) })

	// Fyne still needs the release of a button whose press it has seen.
	seen := map[glfw.MouseButton]bool{}
	for button := glfw.MouseButton1; button <= glfw.MouseButtonLast; button++ {
		seen[button] = window.GetMouseButton(button) == glfw.Press
	}
	var click glfw.MouseButtonCallback
	click = window.SetMouseButtonCallback(func(w *glfw.Window, button glfw.MouseButton, action glfw.Action, modifiers glfw.ModifierKey) {
		if seen[button] {
			seen[button] = false
			click(w, button, action, modifiers)
		}
	})
	return func() {
		window.SetCursorEnterCallback(enter)
		window.SetCursorPosCallback(move)
		window.SetScrollCallback(scroll)
		window.SetMouseButtonCallback(click)
		window.SetInputMode(glfw.CursorMode, glfw.CursorNormal)
	}
}
