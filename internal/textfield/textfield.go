// Package textfield is the base of every text field in the editor and the workshop.
package textfield

import (
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// The characters that pasting can bring a field to. Fyne's time to place the cursor grows with the square of a
// line's length, and copied objects put many thousands of characters on the clipboard.
const (
	longestLine = 1024
	longestText = 64 * 1024
)

// Entry is Fyne's, but takes only as much of a paste as it can show without freezing the window.
type Entry struct{ widget.Entry }

// TypedShortcut implements fyne.Shortcutable.
func (e *Entry) TypedShortcut(shortcut fyne.Shortcut) {
	if paste, ok := shortcut.(*fyne.ShortcutPaste); ok {
		limit := longestLine
		if e.MultiLine {
			limit = longestText
		}
		kept := utf8.RuneCountInString(e.Text) - utf8.RuneCountInString(e.SelectedText())
		shortcut = &fyne.ShortcutPaste{Clipboard: shortened{paste.Clipboard, limit - kept}}
	}
	e.Entry.TypedShortcut(shortcut)
}

// shortened reads the first characters of a clipboard.
type shortened struct {
	fyne.Clipboard
	length int
}

func (s shortened) Content() string {
	text, count := s.Clipboard.Content(), 0
	for at := range text {
		if count++; count > s.length {
			return text[:at]
		}
	}
	return text
}
