package widgets

import (
	"fyne.io/fyne/v2"
)

// Entry is a text field that can commit on leaving, and that Escape leaves.
type Entry struct {
	TextField
	// OnCommit, when set, receives changed text on Enter or on losing focus. Escape then restores the old text.
	OnCommit func(string)
	// OnKey sees each key first, and reports whether it used it.
	OnKey func(*fyne.KeyEvent) bool
	// OnLeave is called after the field has lost focus.
	OnLeave func()
	// OnDone, when set, says where the focus goes after Enter or Escape. In a field of several lines, Enter then
	// commits and Shift+Enter starts a line.
	OnDone func()

	settled string
	editing bool
}

// NewEntry returns a one-line field.
func NewEntry(placeholder string) *Entry {
	e := &Entry{}
	e.PlaceHolder = placeholder
	// Scrolling sideways keeps a long text from widening the field.
	e.Scroll, e.Wrapping = fyne.ScrollHorizontalOnly, fyne.TextWrapOff
	e.ExtendBaseWidget(e)
	return e
}

// NewTextArea returns a field of several lines.
func NewTextArea(placeholder string, rows int) *Entry {
	e := NewEntry(placeholder)
	e.MultiLine, e.Scroll, e.Wrapping = true, fyne.ScrollVerticalOnly, fyne.TextWrapWord
	e.SetMinRowsVisible(rows)
	return e
}

// Settle shows text as the field's value, unless the user is typing in it.
func (e *Entry) Settle(text string) {
	if e.editing {
		return
	}
	e.settled = text
	if e.Text != text {
		e.SetText(text)
	}
}

// Edit gives the field the focus with all of its text selected.
func (e *Entry) Edit(c fyne.Canvas) {
	c.Focus(e)
	e.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// AcceptsTab leaves Tab for moving to the next field.
func (*Entry) AcceptsTab() bool { return false }

// FocusGained implements fyne.Focusable.
func (e *Entry) FocusGained() {
	e.editing = true
	e.TextField.FocusGained()
}

// FocusLost implements fyne.Focusable.
func (e *Entry) FocusLost() {
	e.editing = false
	e.TextField.FocusLost()
	if e.OnCommit != nil && e.Text != e.settled {
		e.settled = e.Text
		e.OnCommit(e.Text)
	}
	if e.OnLeave != nil {
		e.OnLeave()
	}
}

// TypedKey implements fyne.Focusable.
func (e *Entry) TypedKey(event *fyne.KeyEvent) {
	if e.OnKey != nil && e.OnKey(event) {
		return
	}
	enter := IsEnter(event) && (!e.MultiLine || e.OnDone != nil && !Held(fyne.KeyModifierShift))
	c := CanvasOf(e)
	switch {
	case c != nil && !e.MultiLine && (event.Name == fyne.KeyUp || event.Name == fyne.KeyDown) && DialogKey(c, event):
	case c == nil || event.Name != fyne.KeyEscape && !enter:
		e.TextField.TypedKey(event)
	case e.OnCommit != nil:
		if !enter {
			e.SetText(e.settled)
		}
		c.Unfocus()
		if e.OnDone != nil {
			e.OnDone()
		}
	case !DialogKey(c, event):
		e.TextField.TypedKey(event)
		c.Unfocus()
	}
}

// IsEnter reports whether a key is either Enter key.
func IsEnter(event *fyne.KeyEvent) bool {
	return event.Name == fyne.KeyReturn || event.Name == fyne.KeyEnter
}
