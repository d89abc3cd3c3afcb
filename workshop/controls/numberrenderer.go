package controls

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/workshop/internal/shades"
)

const (
	fieldInset    = 6
	narrowestText = 34
)

// fieldHeight matches an entry's, so that rows line up and nothing jumps when typing starts.
func fieldHeight(w fyne.Widget) float32 {
	line := fyne.MeasureText("0", theme.SizeForWidget(theme.SizeNameText, w), fyne.TextStyle{}).Height
	return line + 2*theme.SizeForWidget(theme.SizeNameInnerPadding, w)
}

// styleField gives a field's background the look of an entry.
func styleField(back *canvas.Rectangle, w fyne.Widget, hovered bool) {
	back.FillColor = theme.ColorForWidget(theme.ColorNameInputBackground, w)
	if hovered {
		back.FillColor = shades.Blend(back.FillColor, theme.ColorForWidget(theme.ColorNameForeground, w), 0.06)
	}
	back.StrokeColor, back.StrokeWidth = theme.ColorForWidget(theme.ColorNameInputBorder, w), 1
	back.CornerRadius = theme.SizeForWidget(theme.SizeNameInputRadius, w)
}

// CreateRenderer implements fyne.Widget.
func (n *Number) CreateRenderer() fyne.WidgetRenderer {
	n.ExtendBaseWidget(n)
	r := &numberRenderer{field: n}
	r.Refresh()
	return r
}

type numberRenderer struct {
	field        *Number
	back, fill   canvas.Rectangle
	label, value canvas.Text
	objects      []fyne.CanvasObject
}

func (r *numberRenderer) Destroy()                     {}
func (r *numberRenderer) Objects() []fyne.CanvasObject { return r.objects }

func (r *numberRenderer) MinSize() fyne.Size {
	label := min(fyne.MeasureText(r.field.Label, r.label.TextSize, r.label.TextStyle).Width, narrowestText)
	return fyne.NewSize(label+narrowestText+2*fieldInset, fieldHeight(r.field))
}

func (r *numberRenderer) Refresh() {
	n := r.field
	tone := func(name fyne.ThemeColorName) color.Color { return theme.ColorForWidget(name, n) }
	styleField(&r.back, n, n.hovered)
	switch {
	case n.refusal != nil:
		r.back.StrokeColor = tone(theme.ColorNameError)
	case n.scrub != nil:
		r.back.StrokeColor = tone(theme.ColorNamePrimary)
	}
	r.fill.FillColor = shades.Fade(tone(theme.ColorNamePrimary), 0.3)
	r.fill.CornerRadius = max(r.back.CornerRadius-1, 0)

	size := theme.SizeForWidget(theme.SizeNameText, n)
	r.label.Color, r.label.TextSize = shades.Fade(tone(theme.ColorNameForeground), 0.7), size
	if r.label.TextStyle.Bold = n.Accent != nil; r.label.TextStyle.Bold {
		r.label.Color = n.Accent
	}
	r.value.Color, r.value.TextSize, r.value.Alignment = tone(theme.ColorNameForeground), size, fyne.TextAlignTrailing
	if n.mixed {
		r.value.Color = tone(theme.ColorNamePlaceHolder)
	}

	r.objects = []fyne.CanvasObject{&r.back, &r.fill, &r.label, &r.value, n.tabStop()}
	if n.keyboard.typing {
		r.objects = []fyne.CanvasObject{n.keyboard.entry}
	}
	r.Layout(n.Size())
	canvas.Refresh(n)
}

func (r *numberRenderer) Layout(size fyne.Size) {
	n := r.field
	if n.keyboard.typing {
		n.keyboard.entry.Resize(size)
		return
	}
	r.back.Resize(size)
	widgets.Put(&r.fill, 1, 1, (size.Width-2)*r.fraction(), size.Height-2)
	r.fill.Hidden = r.fraction() == 0

	// The value has first claim on the width, unless the label is a single axis letter.
	room := size.Width - 2*fieldInset
	valueWidth := fyne.MeasureText(r.valueText(), r.value.TextSize, r.value.TextStyle).Width
	if len(n.Label) == 1 {
		valueWidth = min(valueWidth, room-fyne.MeasureText(n.Label, r.label.TextSize, r.label.TextStyle).Width-1)
	}
	valueWidth = max(min(valueWidth, room), 0)
	widgets.Put(&r.value, fieldInset+room-valueWidth, 0, valueWidth, size.Height)
	widgets.Put(&r.label, fieldInset, 0, max(room-valueWidth, 0), size.Height)
	widgets.FitText(&r.value, r.valueText())
	widgets.FitText(&r.label, n.Label)
}

func (r *numberRenderer) fraction() float32 {
	n := r.field
	if low, high := n.Usual[0], n.Usual[1]; low < high && !n.mixed {
		return float32(min(max((n.value-low)/(high-low), 0), 1))
	}
	if !n.Slider || !n.bounded() || n.mixed {
		return 0
	}
	return float32((n.clamp(n.value) - n.Min) / (n.Max - n.Min))
}

func (r *numberRenderer) valueText() string {
	switch n := r.field; {
	case n.mixed:
		return mixedText
	case n.Unit == "" || n.Unit == "°":
		return shortText(n.value) + n.Unit
	default:
		return shortText(n.value) + " " + n.Unit
	}
}
