package windowtest

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// The X buttons.
const (
	leftButton  = 1
	rightButton = 3
	wheelUp     = 4
	wheelDown   = 5
)

func (w *Window) xdotool(args ...any) *exec.Cmd {
	command := exec.Command("xdotool")
	for _, arg := range args {
		command.Args = append(command.Args, fmt.Sprint(arg))
	}
	command.Env = append(os.Environ(), "DISPLAY="+w.display.name, "LC_ALL=C.UTF-8")
	return command
}

func (w *Window) send(args ...any) {
	w.t.Helper()
	for _, arg := range args {
		if slices.Contains([]any{"click", "mousedown", "key", "keydown", "type"}, arg) {
			w.Actions++
		}
	}
	if output, err := w.xdotool(args...).CombinedOutput(); err != nil {
		w.t.Fatalf("xdotool %v: %v\n%s", args, err, output)
	}
}

// input sends events and waits until the editor has handled them.
func (w *Window) input(args ...any) {
	w.t.Helper()
	w.send(args...)
	w.look()
}

// MoveTo moves the pointer.
func (w *Window) MoveTo(at image.Point) { w.input("mousemove", at.X, at.Y) }

// MoveBy moves the mouse, which works while the pointer is captured too.
func (w *Window) MoveBy(way image.Point) { w.input("mousemove_relative", "--", way.X, way.Y) }

// MouseClick clicks the left button without moving.
func (w *Window) MouseClick() { w.input("click", leftButton) }

// MouseUp releases the left button.
func (w *Window) MouseUp() { w.input("mouseup", leftButton) }

// ClickAt clicks a point.
func (w *Window) ClickAt(at image.Point) { w.press(at, leftButton, 1) }

// RightClickAt right-clicks a point.
func (w *Window) RightClickAt(at image.Point) { w.press(at, rightButton, 1) }

func (w *Window) press(at image.Point, button, times int) {
	w.t.Helper()
	w.input("mousemove", at.X, at.Y, "click", "--repeat", times, "--delay", 1, button)
}

// Click clicks a text.
func (w *Window) Click(text string) {
	w.t.Helper()
	w.ClickAt(Centre(w.Find(text)))
}

// ClickIn clicks a text within a named area.
func (w *Window) ClickIn(area, text string) {
	w.t.Helper()
	w.ClickAt(Centre(w.FindIn(area, text)))
}

// Scroll turns the wheel over a point: down for positive notches.
func (w *Window) Scroll(at image.Point, notches int) {
	if notches < 0 {
		w.press(at, wheelUp, -notches)
	} else {
		w.press(at, wheelDown, notches)
	}
}

// BeginDrag presses the left button at one point and moves to another, without letting go.
func (w *Window) BeginDrag(from, to image.Point) { w.pull(from, to, leftButton) }

// RightDrag drags with the right button.
func (w *Window) RightDrag(from, to image.Point) {
	w.pull(from, to, rightButton)
	w.input("mouseup", rightButton)
}

func (w *Window) pull(from, to image.Point, button int) {
	const steps = 4
	w.input("mousemove", from.X, from.Y, "mousedown", button)
	for step := 1; step <= steps; step++ {
		w.MoveTo(from.Add(to.Sub(from).Mul(step).Div(steps)))
	}
}

// Drag drags with the left button.
func (w *Window) Drag(from, to image.Point) {
	w.BeginDrag(from, to)
	w.MouseUp()
}

// Key presses and releases each key or chord in turn, in xdotool's names: "ctrl+s", "Return".
func (w *Window) Key(chords ...string) {
	for _, chord := range chords {
		w.input("key", chord)
	}
}

// SetLayout switches the keyboard layout, in setxkbmap's names. Key then needs key codes, which go by position.
func (w *Window) SetLayout(layout string) {
	w.t.Helper()
	if output, err := exec.Command("setxkbmap", "-display", w.display.name, layout).CombinedOutput(); err != nil {
		w.t.Fatalf("setxkbmap %s: %v\n%s", layout, err, output)
	}
	w.look()
}

// Hold presses a key and keeps it down.
func (w *Window) Hold(key string) { w.input("keydown", key) }

// Release lets a key go.
func (w *Window) Release(key string) { w.input("keyup", key) }

// Type types text.
func (w *Window) Type(text string) { w.input("type", "--delay", 1, "--", text) }

// Enter replaces the text of the focused field and presses Enter.
func (w *Window) Enter(text string) {
	w.send("key", "ctrl+a")
	w.send("type", "--delay", 1, "--", text)
	w.Key("Return")
}

// Fill types into the fields to the right of a label, in turn. An empty text skips its field.
func (w *Window) Fill(label string, texts ...string) {
	w.t.Helper()
	for i, text := range texts {
		if text != "" {
			w.ClickAt(Centre(w.Controls(label)[i]))
			w.Enter(text)
		}
	}
}

// Choose picks an option of the drop-down to the right of a label.
func (w *Window) Choose(label, option string) {
	w.t.Helper()
	w.ClickAt(Centre(w.Beside(label)))
	w.Click(option)
}

// Menu chooses from the menu bar: a menu, any submenus, and an item, which it waits to be enabled.
func (w *Window) Menu(path ...string) {
	w.t.Helper()
	var at image.Point
	for depth, title := range path {
		w.Until(fmt.Sprintf("the menu entry %q", path[:depth+1]), func() bool {
			entries := slices.Clone(w.look().Menu)
			if depth > 0 {
				slices.Reverse(entries)
			}
			found := slices.IndexFunc(entries, func(e element) bool { return e.Name == title && !e.Disabled })
			if found >= 0 {
				at = entries[found].centre()
			}
			return found >= 0
		})
		if depth == 0 || depth == len(path)-1 {
			w.ClickAt(at)
		} else {
			w.MoveTo(at)
		}
	}
}

// Command runs a command through the palette, by its title.
func (w *Window) Command(title string) {
	w.t.Helper()
	w.Key("ctrl+k")
	w.Wait("Type a command")
	// A character that is not on the keyboard reaches the window only now and then.
	w.Type(strings.TrimSuffix(title, "…"))
	w.Key("Return")
}

// Away gives the keyboard to no window while something is done, as switching to another program would.
func (w *Window) Away(meanwhile func()) {
	w.t.Helper()
	id, err := w.xdotool("getwindowfocus").Output()
	must(w.t, err)
	window := strings.TrimSpace(string(id))
	w.input("windowminimize", "--sync", window)
	meanwhile()
	w.input("windowactivate", "--sync", window)
}
