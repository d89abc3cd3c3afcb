package widgets

import (
	"cmp"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// The characters that pasting can bring a field to. Fyne's time to place the cursor grows with the square of a
// line's length, and copied objects put many thousands of characters on the clipboard.
const (
	maxLineLength = 1024
	maxTextLength = 64 * 1024
)

// TextField is Fyne's entry, but takes only as much of a paste as it can show without freezing the window.
type TextField struct {
	widget.Entry
	// Reformat, if set, is offered a paste that would be cut short. Unless it returns "", its result is pasted whole.
	Reformat func(pasted string) string
}

// TypedShortcut implements fyne.Shortcutable.
func (e *TextField) TypedShortcut(shortcut fyne.Shortcut) {
	if paste, ok := shortcut.(*fyne.ShortcutPaste); ok {
		shortcut = &fyne.ShortcutPaste{Clipboard: substitute{paste.Clipboard, e.admit(paste.Clipboard.Content())}}
	}
	e.Entry.TypedShortcut(shortcut)
}

func (e *TextField) admit(pasted string) string {
	fitting := e.fitting(pasted)
	if len(fitting) < len(pasted) && e.Reformat != nil {
		return cmp.Or(e.Reformat(pasted), fitting)
	}
	return fitting
}

// fitting returns the start of a paste, up to where the field or one of its unwrapped lines is full.
func (e *TextField) fitting(pasted string) string {
	room, column := maxLineLength, 0
	if e.MultiLine {
		room = maxTextLength
	}
	room -= utf8.RuneCountInString(e.Text) - utf8.RuneCountInString(e.SelectedText())
	for at, character := range pasted {
		room, column = room-1, column+1
		if character == '\n' {
			column = 0
		}
		if room < 0 || column > maxLineLength && e.Wrapping == fyne.TextWrapOff {
			return pasted[:at]
		}
	}
	return pasted
}

// substitute is a clipboard that reads as other text.
type substitute struct {
	fyne.Clipboard
	text string
}

func (s substitute) Content() string { return s.text }
