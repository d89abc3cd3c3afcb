package widgets

import (
	"image/color"
	"math"
	"sort"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	fynetheme "fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets/theme"
)

// Caption returns one line of small, muted text.
func Caption(text string) *canvas.Text {
	return &canvas.Text{Text: text, Color: theme.Muted, TextSize: theme.CaptionSize}
}

// Heading returns one line of bold text.
func Heading(text string) *canvas.Text {
	return &canvas.Text{Text: text, Color: theme.Text, TextSize: theme.TextSize, TextStyle: fyne.TextStyle{Bold: true}}
}

// longestLine is more characters than fit across any screen.
const longestLine = 600

// Elide returns text on one line, cut short with an ellipsis if it is wider than width.
func Elide(text string, width, size float32, style fyne.TextStyle) string {
	runes := []rune(strings.ReplaceAll(text, "\n", " "))
	runes = runes[:min(len(runes), longestLine)]
	fits := func(s string) bool { return fyne.MeasureText(s, size, style).Width <= width+0.5 }
	if fits(string(runes)) {
		return string(runes)
	}
	tooMany := sort.Search(len(runes), func(n int) bool { return !fits(string(runes[:n]) + "…") })
	if tooMany == 0 {
		return ""
	}
	return strings.TrimRight(string(runes[:tooMany-1]), " ") + "…"
}

// Label is one line of text that shortens itself to fit, and then shows all of itself as its tooltip.
type Label struct {
	widget.BaseWidget
	Tip string

	full string
	ink  color.Color
	text *canvas.Text
}

// NewLabel returns a label in the given colour.
func NewLabel(text string, c color.Color) *Label {
	l := &Label{full: text, ink: c, text: &canvas.Text{TextSize: theme.TextSize}}
	l.ExtendBaseWidget(l)
	return l
}

// Bold makes the label bold, and returns it.
func (l *Label) Bold() *Label {
	l.text.TextStyle.Bold = true
	return l
}

// Small gives the label a caption's size, and returns it.
func (l *Label) Small() *Label {
	l.text.TextSize = theme.CaptionSize
	return l
}

// Set changes the text and its colour.
func (l *Label) Set(text string, c color.Color) {
	if text != l.full || c != l.ink {
		l.full, l.ink = text, c
		l.Refresh()
	}
}

func (l *Label) fullWidth() float32 {
	return float32(math.Ceil(float64(fyne.MeasureText(l.full, l.text.TextSize, l.text.TextStyle).Width)))
}

// AccessibleName is the whole text.
func (l *Label) AccessibleName() string { return l.full }

// MouseIn implements desktop.Hoverable.
func (l *Label) MouseIn(*desktop.MouseEvent) {
	switch {
	case l.Tip != "":
		ShowTip(l, l.Tip)
	case l.text.Text != l.full:
		ShowTip(l, l.full)
	}
}

// MouseMoved implements desktop.Hoverable.
func (*Label) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (l *Label) MouseOut() { HideTip() }

// CreateRenderer implements fyne.Widget.
func (l *Label) CreateRenderer() fyne.WidgetRenderer {
	return &Renderer{
		Widget: l,
		Parts:  []fyne.CanvasObject{l.text},
		Min:    func() fyne.Size { return fyne.NewSize(24, 18) },
		Draw: func(size fyne.Size) {
			l.text.Color = theme.Adapt(l.ink)
			PlaceText(l.text, l.full, 0, size.Width, size.Height)
		},
	}
}

// PlaceText fits content into width, starting at x and centred in height.
func PlaceText(text *canvas.Text, content string, x, width, height float32) {
	text.Text = Elide(content, width, text.TextSize, text.TextStyle)
	text.Move(fyne.NewPos(x, 0))
	text.Resize(fyne.NewSize(max(width, 0), height))
	text.Refresh()
}

// FitText gives a text object as much of content as fits its present width.
func FitText(text *canvas.Text, content string) {
	if fitted := Elide(content, text.Size().Width, text.TextSize, text.TextStyle); fitted != text.Text {
		text.Text = fitted
		text.Refresh()
	}
}

// Paragraph returns small text that wraps to its width, with its edges in line with those of labels.
func Paragraph(text string, ink color.NRGBA) fyne.CanvasObject {
	style := widget.RichTextStyle{ColorName: theme.NameOf(ink), SizeName: fynetheme.SizeNameCaptionText}
	paragraph := widget.NewRichText(&widget.TextSegment{Text: text, Style: style})
	paragraph.Wrapping = fyne.TextWrapWord
	return Inset(2-fynetheme.InnerPadding(), -fynetheme.InnerPadding(), paragraph)
}
