package widgets

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets/theme"
)

// The most characters that a paste may leave in a line and in a field. The time that Fyne takes to place the cursor
// grows with the square of a line's length, and copied objects put many thousands of characters on the clipboard.
const (
	maxLineLength = 1024
	maxTextLength = 64 * 1024
)

// TextField is the base of every text field. It takes a paste whole, or refuses it and says why.
type TextField struct {
	widget.Entry
	// Limit, unless 0, is the most characters that the field's value may have. It bounds typing too.
	Limit int
	// Reformat, if set, is offered a paste that would be refused. Unless it returns "", its result is pasted.
	Reformat func(pasted string) string
}

// TypedShortcut implements fyne.Shortcutable.
func (f *TextField) TypedShortcut(shortcut fyne.Shortcut) {
	if paste, ok := shortcut.(*fyne.ShortcutPaste); ok {
		text := paste.Clipboard.Content()
		if excess := f.excess(text); excess != "" {
			if text = f.reformatted(text); text == "" {
				f.refuse("Nothing was pasted", excess)
				return
			}
		}
		shortcut = &fyne.ShortcutPaste{Clipboard: substitute{paste.Clipboard, text}}
	}
	f.Entry.TypedShortcut(shortcut)
}

// TypedRune implements fyne.Focusable.
func (f *TextField) TypedRune(r rune) {
	if f.Limit > 0 && f.lengthWith(string(r)) > f.Limit {
		f.refuse("The field is full", fmt.Sprintf("It holds up to %d characters.", f.Limit))
		return
	}
	f.Entry.TypedRune(r)
}

func (f *TextField) reformatted(pasted string) string {
	if f.Reformat == nil {
		return ""
	}
	return f.Reformat(pasted)
}

func (f *TextField) lengthWith(added string) int {
	return utf8.RuneCountInString(f.Text) - utf8.RuneCountInString(f.SelectedText()) + utf8.RuneCountInString(added)
}

// excess says which limit a paste would pass, or returns "".
func (f *TextField) excess(pasted string) string {
	limit := maxLineLength
	if f.MultiLine {
		limit = maxTextLength
	}
	if f.Limit > 0 {
		limit = min(limit, f.Limit)
	}
	if length := f.lengthWith(pasted); length > limit {
		return fmt.Sprintf("That would make %d characters, and this field takes up to %d.", length, limit)
	}
	if f.Wrapping == fyne.TextWrapOff {
		for line := range strings.SplitSeq(pasted, "\n") {
			if length := utf8.RuneCountInString(line); length > maxLineLength {
				return fmt.Sprintf("One line has %d characters, and a line here takes up to %d.", length, maxLineLength)
			}
		}
	}
	return ""
}

// refuse shows a message below the field. The field keeps its text and its selection, and has the focus again afterwards.
func (f *TextField) refuse(title, why string) {
	for _, window := range fyne.CurrentApp().Driver().AllWindows() {
		// Fyne knows the widget that embeds this one, which is the one with the focus.
		field, ok := window.Canvas().Focused().(interface {
			fyne.CanvasObject
			textField() *TextField
		})
		if ok && field.textField() == f {
			var message *Popover
			dismiss := NewButton(nil, "OK", func() { message.Close() })
			content := Column(4, NewLabel(title, theme.Warn).Bold(), Lines(why, tipWidth), Line(0, layout.NewSpacer(), dismiss))
			message = ShowPopover(window.Canvas(), content, Below(field), nil)
		}
	}
}

func (f *TextField) textField() *TextField { return f }

// substitute is a clipboard that reads as other text.
type substitute struct {
	fyne.Clipboard
	text string
}

func (s substitute) Content() string { return s.text }
