package parts

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/workshop/internal/paint"
)

// Muted is the colour of text that explains.
func Muted() color.Color { return theme.Color(theme.ColorNamePlaceHolder) }

// Plain is the colour of ordinary text.
func Plain() color.Color { return theme.Color(theme.ColorNameForeground) }

// Label is one line of text that shortens itself to fit.
type Label struct {
	widget.BaseWidget
	Bold bool
	text string
	ink  color.Color
}

// NewLabel returns a label.
func NewLabel(text string, ink color.Color) *Label {
	l := &Label{text: text, ink: ink}
	l.ExtendBaseWidget(l)
	return l
}

// Heading returns a bold label.
func Heading(text string) *Label {
	l := NewLabel(text, Plain())
	l.Bold = true
	return l
}

// Set changes the text and its colour.
func (l *Label) Set(text string, ink color.Color) {
	if text != l.text || ink != l.ink {
		l.text, l.ink = text, ink
		l.Refresh()
	}
}

// AccessibleName is the whole text.
func (l *Label) AccessibleName() string { return l.text }

// CreateRenderer implements fyne.Widget.
func (l *Label) CreateRenderer() fyne.WidgetRenderer {
	text := &canvas.Text{TextSize: theme.TextSize(), TextStyle: fyne.TextStyle{Bold: l.Bold}}
	return &Renderer{
		Widget: l, Parts: []fyne.CanvasObject{text},
		Min: func() fyne.Size { return fyne.NewSize(24, RowHeight-4) },
		Draw: func(size fyne.Size) {
			text.Color = l.ink
			text.Resize(size)
			paint.Fit(text, l.text)
		},
	}
}

// Paragraph returns text that wraps, with its edges in line with those of labels.
func Paragraph(text string, ink fyne.ThemeColorName) fyne.CanvasObject {
	paragraph := widget.NewRichText(&widget.TextSegment{Text: text, Style: widget.RichTextStyle{ColorName: ink, SizeName: theme.SizeNameCaptionText}})
	paragraph.Wrapping = fyne.TextWrapWord
	return Inset(2-theme.InnerPadding(), -theme.InnerPadding(), paragraph)
}

// Inset surrounds content with margins.
func Inset(vertical, horizontal float32, content fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(vertical, vertical, horizontal, horizontal), content)
}

// Column stacks objects.
func Column(objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(4), objects...)
}

// Sized gives content at least a size.
func Sized(width, height float32, content fyne.CanvasObject) *fyne.Container {
	room := canvas.NewRectangle(color.Transparent)
	room.SetMinSize(fyne.NewSize(width, height))
	return container.NewStack(room, content)
}

// Row returns a label and a control that starts where those of other rows do.
func Row(label string, control fyne.CanvasObject) *fyne.Container {
	return container.New(rowLayout{}, NewLabel(label, Muted()), control)
}

type rowLayout struct{}

func (rowLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	column := float32(int(min(size.Width*0.32, 140)))
	paint.Place(objects[0], 0, 0, column-4, min(size.Height, RowHeight))
	paint.Place(objects[1], column, 0, size.Width-column, size.Height)
}

func (rowLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(200, objects[1].MinSize().Height)
}

// Entry is a text field that commits on Enter and on losing the focus. Escape restores what it began with.
type Entry struct {
	widgets.TextField
	settled string
	commit  func(string) bool
	leave   func()
}

// NewEntry returns a field. commit reports whether it took the text, and leave gives the focus away.
func NewEntry(text string, multiLine bool, commit func(string) bool, leave func()) *Entry {
	e := &Entry{settled: text, commit: commit, leave: leave}
	e.Text, e.Scroll = text, fyne.ScrollHorizontalOnly
	if multiLine {
		e.MultiLine, e.Scroll, e.Wrapping = true, fyne.ScrollVerticalOnly, fyne.TextWrapWord
		e.SetMinRowsVisible(5)
	}
	e.ExtendBaseWidget(e)
	return e
}

// Edit takes the focus with all of the text selected.
func (e *Entry) Edit() {
	paint.Adopt()
	if on := paint.CanvasOf(e); on != nil {
		on.Focus(e)
		e.TypedShortcut(&fyne.ShortcutSelectAll{})
	}
}

// AcceptsTab leaves Tab for moving to the next field.
func (*Entry) AcceptsTab() bool { return false }

// FocusLost commits.
func (e *Entry) FocusLost() {
	e.Entry.FocusLost()
	if before := e.settled; e.Text != before {
		if e.settled = e.Text; !e.commit(e.Text) {
			e.settled = before
			e.SetText(before)
		}
	}
}

// TypedKey implements fyne.Focusable.
func (e *Entry) TypedKey(event *fyne.KeyEvent) {
	switch {
	case event.Name == fyne.KeyEscape:
		e.SetText(e.settled)
		e.leave()
	case IsEnter(event) && (!e.MultiLine || !paint.Held(fyne.KeyModifierShift)):
		e.leave()
	default:
		e.Entry.TypedKey(event)
	}
}

// IsEnter reports whether a key is either Enter key.
func IsEnter(event *fyne.KeyEvent) bool {
	return event.Name == fyne.KeyReturn || event.Name == fyne.KeyEnter
}
