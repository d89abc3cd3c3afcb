package codeedit

import (
	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/internal/widgets"
)

const (
	control = fyne.KeyModifierShortcutDefault
	shift   = fyne.KeyModifierShift
	alt     = fyne.KeyModifierAlt
)

type chord struct {
	key       fyne.KeyName
	modifiers fyne.KeyModifier
}

// motions give where a key takes the cursor. With Shift, each extends the selection.
var motions = map[chord]func(*Buffer) int{
	{fyne.KeyLeft, 0}:        func(b *Buffer) int { return b.previous(b.cursor) },
	{fyne.KeyRight, 0}:       func(b *Buffer) int { return b.next(b.cursor) },
	{fyne.KeyLeft, control}:  func(b *Buffer) int { return b.previousWord(b.cursor) },
	{fyne.KeyRight, control}: func(b *Buffer) int { return b.nextWord(b.cursor) },
	{fyne.KeyHome, 0}:        (*Buffer).home,
	{fyne.KeyEnd, 0}:         func(b *Buffer) int { return b.lineEnd(b.cursor) },
	{fyne.KeyHome, control}:  func(*Buffer) int { return 0 },
	{fyne.KeyEnd, control}:   func(b *Buffer) int { return len(b.text) },
}

var edits = map[chord]func(*Buffer){
	{fyne.KeyReturn, 0}:          (*Buffer).breakLine,
	{fyne.KeyReturn, shift}:      (*Buffer).breakLine,
	{fyne.KeyEnter, 0}:           (*Buffer).breakLine,
	{fyne.KeyBackspace, 0}:       (*Buffer).backspace,
	{fyne.KeyBackspace, shift}:   (*Buffer).backspace,
	{fyne.KeyBackspace, control}: func(b *Buffer) { b.erase(b.previousWord(b.cursor)) },
	{fyne.KeyDelete, 0}:          func(b *Buffer) { b.erase(b.next(b.cursor)) },
	{fyne.KeyDelete, control}:    func(b *Buffer) { b.erase(b.nextWord(b.cursor)) },
	{fyne.KeyTab, 0}:             (*Buffer).indent,
	{fyne.KeyTab, shift}:         (*Buffer).outdent,
	{fyne.KeyUp, alt}:            func(b *Buffer) { b.moveLines(true) },
	{fyne.KeyDown, alt}:          func(b *Buffer) { b.moveLines(false) },
	{fyne.KeySlash, control}:     (*Buffer).toggleComment,
	{fyne.KeyD, control}:         (*Buffer).duplicateLines,
	{fyne.KeyZ, control}:         (*Buffer).stepBack,
	{fyne.KeyZ, control | shift}: (*Buffer).stepForward,
	{fyne.KeyY, control}:         (*Buffer).stepForward,
	{fyne.KeyA, control}:         func(b *Buffer) { b.choose(len(b.text), 0) },
	{fyne.KeyC, control}:         func(b *Buffer) { toClipboard(b) },
	{fyne.KeyX, control}: func(b *Buffer) {
		from, to := toClipboard(b)
		b.replace(from, to, "")
	},
}

func toClipboard(b *Buffer) (from, to int) {
	from, to = b.clipped()
	fyne.CurrentApp().Clipboard().SetContent(b.text[from:to])
	return from, to
}

// TypedRune implements fyne.Focusable.
func (e *Editor) TypedRune(r rune) {
	e.do(func(b *Buffer) {
		b.typeRune(r)
		e.offer(false)
	})
}

// TypedKey implements fyne.Focusable.
func (e *Editor) TypedKey(event *fyne.KeyEvent) {
	// A key that types a character arrives again as that.
	if len(event.Name) > 1 && event.Name != fyne.KeySpace {
		e.press(event.Name, widgets.HeldModifiers()&shift)
	}
}

// TypedShortcut implements fyne.Shortcutable.
func (e *Editor) TypedShortcut(shortcut fyne.Shortcut) {
	if keys, ok := shortcut.(fyne.KeyboardShortcut); ok {
		e.press(keys.Key(), keys.Mod())
	}
}

func (e *Editor) press(key fyne.KeyName, modifiers fyne.KeyModifier) {
	pressed, unshifted, extend := chord{key, modifiers}, chord{key, modifiers &^ shift}, modifiers&shift != 0
	page := max(e.rows()-1, 1)
	lines := map[chord]int{{fyne.KeyUp, 0}: -1, {fyne.KeyDown, 0}: 1, {fyne.KeyPageUp, 0}: -page, {fyne.KeyPageDown, 0}: page}[unshifted]
	switch from, to := e.buffer.selection(); {
	case modifiers == 0 && e.popupKey(key):
	case from < to && pressed == chord{fyne.KeyLeft, 0}:
		e.do(func(b *Buffer) { b.moveTo(from, false) })
	case from < to && pressed == chord{fyne.KeyRight, 0}:
		e.do(func(b *Buffer) { b.moveTo(to, false) })
	case motions[unshifted] != nil:
		e.do(func(b *Buffer) { b.moveTo(motions[unshifted](b), extend) })
	case lines != 0:
		e.moveByLines(lines, extend)
	case edits[pressed] != nil:
		e.do(edits[pressed])
	case pressed == chord{fyne.KeyV, control}:
		e.do(func(*Buffer) { e.paste() })
	case pressed == chord{fyne.KeySpace, control}:
		e.do(func(*Buffer) { e.offer(true) })
	case e.OnKey != nil:
		e.OnKey(key, modifiers)
	}
}

func (e *Editor) moveByLines(lines int, extend bool) {
	x := e.wantedX
	if x < 0 {
		x = e.xOf(e.buffer.cursor)
	}
	e.do(func(b *Buffer) {
		b.moveTo(e.offsetIn(b.lineAt(b.cursor)+lines, x), extend)
		if e.wantedX = x; lines < -1 || lines > 1 {
			b.scroll.Y += float32(lines) * lineHeight
		}
	})
}
