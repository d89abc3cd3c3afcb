package keyboard

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// usKeys is the keys that type a character. GLFW numbers each by its character on a US keyboard.
const usKeys = "`1234567890-=QWERTYUIOP[]\\ASDFGHJKL;'ZXCVBNM,./"

// fynePunctuation is the characters besides letters that Fyne names a key after.
const fynePunctuation = "[\\]',-./*`;+="

type key struct {
	scancode int
	// us is the key's name on a US keyboard, and types is its character without Shift, in upper case.
	us, types fyne.KeyName
}

// layout is empty when it is not known, and then every key goes by the name that Fyne gives it.
type layout []key

// current reads the layout afresh, since the user can switch it at any time.
func current() (l layout) {
	if _, hasGLFW := fyne.CurrentApp().Driver().(desktop.Driver); !hasGLFW {
		return nil
	}
	for _, us := range usKeys {
		if scancode := glfw.GetKeyScancode(glfw.Key(us)); scancode >= 0 {
			l = append(l, key{scancode, fyne.KeyName(us), fyne.KeyName(strings.ToUpper(glfw.GetKeyName(glfw.Key(us), 0)))})
		}
	}
	return l
}

// find returns the first key that passes a test, or the zero key.
func (l layout) find(test func(key) bool) key {
	if at := slices.IndexFunc(l, test); at >= 0 {
		return l[at]
	}
	return key{}
}

func (l layout) at(us fyne.KeyName) key { return l.find(func(k key) bool { return k.us == us }) }

func (l layout) pressed(event *fyne.KeyEvent) key {
	return l.find(func(k key) bool { return k.scancode == event.Physical.ScanCode })
}

// substitute returns the key that stands for a character which the layout cannot type without Shift. Otherwise it
// returns the zero key. Digits always go by position, so they need none.
func (l layout) substitute(name fyne.KeyName) key {
	if len(name) != 1 || name >= fyne.Key0 && name <= fyne.Key9 || slices.ContainsFunc(l, func(k key) bool { return k.types == name }) {
		return key{}
	}
	return l.at(name)
}

func (l layout) names(event *fyne.KeyEvent) (names []fyne.KeyName) {
	k := l.pressed(event)
	for _, name := range []fyne.KeyName{event.Name, k.types, l.substitute(k.us).us} {
		if name != fyne.KeyUnknown && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (l layout) label(name fyne.KeyName) string {
	// A keyboard for another script, which has no A, carries the US characters too.
	if k := l.substitute(name); k.types != "" && l.substitute(fyne.KeyA) == (key{}) {
		return string(k.types)
	}
	return string(name)
}

// reported returns the name that Fyne gives the key of a shortcut while Ctrl is held.
func (l layout) reported(name fyne.KeyName) fyne.KeyName {
	if k := l.substitute(name); len(k.types) == 1 && strings.Contains(fynePunctuation, string(k.types)) {
		return k.types
	}
	return name
}

func (l layout) position(event *fyne.KeyEvent) fyne.KeyName {
	return cmp.Or(l.pressed(event).us, event.Name)
}

// longNames spells out the keys that Fyne abbreviates or runs together.
var longNames = map[fyne.KeyName]string{
	desktop.KeyShiftLeft: "Left Shift", desktop.KeyShiftRight: "Right Shift", desktop.KeyCapsLock: "Caps Lock",
	fyne.KeyPageUp: "Page Up", fyne.KeyPageDown: "Page Down",
}

func (l layout) cap(position fyne.KeyName) string {
	// Keyboards for other scripts carry the US characters too, and every keyboard has its digits in the same place.
	digit := position >= fyne.Key0 && position <= fyne.Key9
	if k := l.at(position); k.types != "" && !digit && (len(k.types) == 1 || l.substitute(fyne.KeyA) == key{}) {
		return string(k.types)
	}
	return cmp.Or(longNames[position], string(position))
}
