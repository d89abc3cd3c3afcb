// Package keyboard finds the keys that walk and fly by where they lie, whatever the layout prints on them.
// It names them as on a US keyboard, and belongs to Fyne's goroutine.
package keyboard

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/go-gl/glfw/v3.3/glfw"
)

var cluster = map[fyne.KeyName]glfw.Key{
	fyne.KeyQ: glfw.KeyQ, fyne.KeyW: glfw.KeyW, fyne.KeyE: glfw.KeyE, fyne.KeyA: glfw.KeyA, fyne.KeyS: glfw.KeyS, fyne.KeyD: glfw.KeyD,
}

// hasLayout reports whether GLFW is running, which it is not under Fyne's test driver.
func hasLayout() bool {
	_, is := fyne.CurrentApp().Driver().(desktop.Driver)
	return is
}

// Position returns the key of the cluster that was struck. Any other key keeps its name, unless that is one of the cluster's.
func Position(event *fyne.KeyEvent) fyne.KeyName {
	if !hasLayout() {
		return event.Name
	}
	for name, key := range cluster {
		if glfw.GetKeyScancode(key) == event.Physical.ScanCode {
			return name
		}
	}
	if _, elsewhere := cluster[event.Name]; elsewhere {
		return fyne.KeyUnknown
	}
	return event.Name
}

// Caps respells each word that names a key of the cluster as the layout does: "W A S D" is "Z Q S D" on AZERTY.
func Caps(text string) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		if key, known := cluster[fyne.KeyName(word)]; known && hasLayout() {
			// Keyboards for other scripts carry the US letters too.
			if printed := glfw.GetKeyName(key, 0); len(printed) == 1 {
				words[i] = strings.ToUpper(printed)
			}
		}
	}
	return strings.Join(words, " ")
}
