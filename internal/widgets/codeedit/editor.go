package codeedit

import (
	"image/color"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets"
)

// Span colours a run of bytes.
type Span struct {
	From, To int
	Color    color.NRGBA
}

// Mark is a problem at a line and a column, both counted from 1. Column 0 marks the whole line.
type Mark struct {
	Line, Column int
	Text         string
	Color        color.NRGBA
}

// Editor shows and edits one Buffer at a time. Its function fields may be nil.
type Editor struct {
	widget.BaseWidget
	// Highlight returns the colours of a text, in order, at least as far as an offset.
	Highlight func(text string, upTo int) []Span
	// Complete returns what may replace the typed bytes before the cursor. asked means by Ctrl+Space, not by typing.
	Complete func(text string, cursor int, asked bool) (options []Completion, typed int)
	// OnChanged follows each change of the text, and OnMoved each change of the text or the cursor.
	OnChanged, OnMoved func()
	// OnKey is given the keys and chords that the editor has no use for.
	OnKey func(key fyne.KeyName, modifiers fyne.KeyModifier)
	// Limit, unless 0, is the most bytes that the text may grow to. OnFull is told of an edit that was refused for it.
	Limit  int
	OnFull func()

	buffer  *Buffer
	marks   []Mark
	matches [][]int
	popup   popup
	metrics metrics
	focused bool
	// wantedX is where the cursor stays while it moves up and down, or negative.
	wantedX float32
	// spans colours spansOf as far as spansTo.
	spans   []Span
	spansOf string
	spansTo int
	// revealing scrolls to the cursor at the next drawing, which may be the first at which the size is known.
	revealing reveal
	mouse     mouse
}

type reveal uint8

const (
	stay reveal = iota
	nearest
	centred
)

type mouse struct {
	pressedAt time.Time
	offset    int
	clicks    int
	// selecting and scrolling say what a drag does.
	selecting, scrolling bool
}

// New returns an editor on an empty buffer.
func New() *Editor {
	e := &Editor{buffer: NewBuffer(""), metrics: newMetrics(), wantedX: -1}
	e.ExtendBaseWidget(e)
	return e
}

// SetBuffer shows a buffer. Call it again after changing that buffer directly.
func (e *Editor) SetBuffer(b *Buffer) {
	e.buffer, e.popup, e.matches, e.wantedX = b, popup{}, nil, -1
	e.Refresh()
	call(e.OnMoved)
}

// SetMarks replaces the problems.
func (e *Editor) SetMarks(marks []Mark) {
	if !slices.Equal(marks, e.marks) {
		e.marks = marks
		e.Refresh()
	}
}

// GoTo puts the cursor at a line and a column, counted from 1, in the middle of the view.
func (e *Editor) GoTo(line, column int) {
	offset := e.buffer.Offset(line, column)
	e.jump(offset, offset)
}

func (e *Editor) jump(anchor, cursor int) {
	e.buffer.choose(anchor, cursor)
	e.popup, e.revealing, e.wantedX = popup{}, centred, -1
	e.Refresh()
	call(e.OnMoved)
}

// Focus takes the keyboard.
func (e *Editor) Focus() {
	if c := widgets.CanvasOf(e); c != nil {
		c.Focus(e)
	}
}

func call(callback func()) {
	if callback != nil {
		callback()
	}
}

// do makes an edit or a move, and shows the result.
func (e *Editor) do(action func(b *Buffer)) {
	b, before, completing := e.buffer, e.buffer.text, e.popup.open()
	e.popup, e.wantedX, e.revealing = popup{}, -1, nearest
	action(b)
	if e.Limit > 0 && len(b.text) > max(e.Limit, len(before)) {
		b.stepBack()
		b.redo = nil
		call(e.OnFull)
	}
	if b.text != before {
		if e.matches = nil; completing && b.typing {
			e.offer(false)
		}
		call(e.OnChanged)
	}
	e.Refresh()
	call(e.OnMoved)
}

// AccessibleName names the widget for tests and assistive tools.
func (*Editor) AccessibleName() string { return "Code" }

// SelectedText returns the selection.
func (e *Editor) SelectedText() string { return e.buffer.selected() }

// AcceptsTab implements fyne.Tabbable.
func (*Editor) AcceptsTab() bool { return true }

// TakesEveryShortcut tells the window to run none of its own while the editor has the keyboard.
func (*Editor) TakesEveryShortcut() {}

// Cursor implements desktop.Cursorable.
func (*Editor) Cursor() desktop.Cursor { return desktop.TextCursor }

// FocusGained implements fyne.Focusable.
func (e *Editor) FocusGained() {
	e.focused = true
	e.Refresh()
}

// FocusLost implements fyne.Focusable.
func (e *Editor) FocusLost() {
	e.focused, e.popup = false, popup{}
	e.Refresh()
}

// Scrolled implements fyne.Scrollable, which also makes Fyne clip what is drawn.
func (e *Editor) Scrolled(event *fyne.ScrollEvent) {
	const speed = 2
	e.popup, e.buffer.scroll = popup{}, e.buffer.scroll.SubtractXY(event.Scrolled.DX*speed, event.Scrolled.DY*speed)
	e.Refresh()
}

// MouseDown implements desktop.Mouseable. Two clicks select a word, and three, or one on its number, a line.
func (e *Editor) MouseDown(event *desktop.MouseEvent) {
	e.Focus()
	m, at := &e.mouse, event.Position
	if m.selecting, m.scrolling = false, false; event.Button != desktop.MouseButtonPrimary || e.pickAt(at) {
		return
	}
	if m.scrolling = at.X > e.Size().Width-scrollBarWidth; m.scrolling {
		if top, length := e.thumb(); at.Y < top || at.Y > top+length {
			e.dragThumb(at.Y - top - length/2)
		}
		return
	}
	offset := e.offsetAt(at)
	if offset != m.offset || time.Since(m.pressedAt) > fyne.CurrentApp().Driver().DoubleTapDelay() {
		m.clicks = 0
	}
	m.pressedAt, m.offset, m.clicks = time.Now(), offset, m.clicks+1
	m.selecting = m.clicks == 1
	e.do(func(b *Buffer) {
		switch {
		case m.clicks > 2 || at.X < e.gutter()-padding:
			b.choose(b.lineStart(offset), b.next(b.lineEnd(offset)))
		case m.clicks == 2:
			b.choose(b.wordAround(offset))
		default:
			b.moveTo(offset, event.Modifier&fyne.KeyModifierShift != 0)
		}
	})
}

// MouseUp implements desktop.Mouseable.
func (*Editor) MouseUp(*desktop.MouseEvent) {}

// Dragged implements fyne.Draggable.
func (e *Editor) Dragged(event *fyne.DragEvent) {
	if e.mouse.scrolling {
		e.dragThumb(event.Dragged.DY)
	} else if e.mouse.selecting {
		e.do(func(b *Buffer) { b.moveTo(e.offsetAt(event.Position), true) })
	}
}

// DragEnd implements fyne.Draggable.
func (*Editor) DragEnd() {}

// TappedSecondary implements fyne.SecondaryTappable.
func (e *Editor) TappedSecondary(event *fyne.PointEvent) {
	item := func(label string, key fyne.KeyName) *fyne.MenuItem {
		return fyne.NewMenuItem(label, func() { e.press(key, control) })
	}
	widgets.ShowMenu(widgets.CanvasOf(e), event.AbsolutePosition, []*fyne.MenuItem{
		item("Undo", fyne.KeyZ), item("Redo", fyne.KeyY), fyne.NewMenuItemSeparator(),
		item("Cut", fyne.KeyX), item("Copy", fyne.KeyC), item("Paste", fyne.KeyV), item("Select all", fyne.KeyA), fyne.NewMenuItemSeparator(),
		item("Comment or uncomment", fyne.KeySlash), item("Duplicate lines", fyne.KeyD),
	})
}

func (e *Editor) paste() {
	if text := fyne.CurrentApp().Clipboard().Content(); text != "" {
		from, to := e.buffer.selection()
		e.buffer.replace(from, to, strings.ToValidUTF8(strings.ReplaceAll(text, "\r\n", "\n"), "\uFFFD"))
	}
}
