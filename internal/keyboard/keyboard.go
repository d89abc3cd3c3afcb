// Package keyboard makes shortcuts work on every keyboard layout. A shortcut belongs to the key that types its
// character, and if the layout has no such key, to the key that lies where a US keyboard has it.
//
// Its functions belong to Fyne's goroutine, and need a window to exist.
package keyboard

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// Names returns the names of the shortcuts that a pressed key may stand for, best first. The key right of Ü on a
// German keyboard is both "+" and "]".
func Names(event *fyne.KeyEvent) []fyne.KeyName { return current().names(event) }

// Label spells a shortcut's key as the keyboard does: "[" is "Ü" on a German one.
func Label(name fyne.KeyName) string { return current().label(name) }

// Shortcut is a menu item's key with Ctrl. Fyne finds such a key by its position if it types no ASCII character,
// but not if it types another one, as Q does on Greek and Hebrew keyboards.
type Shortcut struct{ desktop.CustomShortcut }

// ShortcutName is what Fyne compares with the name of the pressed keys.
func (s *Shortcut) ShortcutName() string {
	return (&desktop.CustomShortcut{KeyName: current().reported(s.KeyName), Modifier: s.Modifier}).ShortcutName()
}

// Position names a pressed key after the key in its place on a US keyboard. Keys that are held, to walk or to fly,
// go by where they lie, whatever the layout prints on them.
func Position(event *fyne.KeyEvent) fyne.KeyName { return current().position(event) }

// Cap returns what is printed on the key at a position: "W" is "Z" on AZERTY.
func Cap(position fyne.KeyName) string { return current().cap(position) }

// Caps respells each of the words Q W E A S D as the layout does: "W A S D" is "Z Q S D" on AZERTY.
func Caps(text string) string {
	l, words := current(), strings.Split(text, " ")
	for i, word := range words {
		if len(word) == 1 && strings.Contains("QWEASD", word) {
			words[i] = l.cap(fyne.KeyName(word))
		}
	}
	return strings.Join(words, " ")
}
