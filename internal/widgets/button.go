package widgets

import (
	"cmp"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets/theme"
)

// Emphasis is how strongly a button stands out.
type Emphasis uint8

// The kinds of emphasis.
const (
	Flat Emphasis = iota
	Quiet
	Raised
	Primary
	Danger
)

// ToolButton is a compact button with an icon, text or both. It never takes the keyboard focus.
type ToolButton struct {
	widget.DisableableWidget
	Emphasis Emphasis
	// Keys is the shortcut that the tooltip mentions.
	Keys     string
	OnTapped func()

	icon            fyne.Resource
	text, tip       string
	active, hovered bool
	// ink, unless zero, replaces the usual colour of the text and the icon.
	ink color.NRGBA
}

// NewToolButton returns a flat icon button.
func NewToolButton(icon fyne.Resource, tip string, tapped func()) *ToolButton {
	b := &ToolButton{icon: icon, tip: tip, OnTapped: tapped}
	b.ExtendBaseWidget(b)
	return b
}

// NewButton returns a raised button with text, and an icon unless that is nil.
func NewButton(icon fyne.Resource, text string, tapped func()) *ToolButton {
	b := NewToolButton(icon, "", tapped)
	b.text, b.Emphasis = text, Raised
	return b
}

// With sets the button's emphasis, and returns the button.
func (b *ToolButton) With(emphasis Emphasis) *ToolButton {
	b.Emphasis = emphasis
	return b
}

// SetActive shows the button as switched on or off.
func (b *ToolButton) SetActive(active bool) { update(b, &b.active, active) }

// SetText changes the text beside the icon.
func (b *ToolButton) SetText(text string) { update(b, &b.text, text) }

// SetIcon changes the icon.
func (b *ToolButton) SetIcon(icon fyne.Resource) { update(b, &b.icon, icon) }

// SetInk changes the colour of the text and the icon.
func (b *ToolButton) SetInk(ink color.NRGBA) { update(b, &b.ink, ink) }

// SetTip changes the tooltip.
func (b *ToolButton) SetTip(tip string) { b.tip = tip }

// SetEnabled enables or disables the button.
func (b *ToolButton) SetEnabled(enabled bool) {
	if enabled {
		b.Enable()
	} else {
		b.Disable()
	}
}

// update sets a widget's field and redraws the widget if that changed it.
func update[T comparable](w fyne.Widget, field *T, value T) {
	if *field != value {
		*field = value
		w.Refresh()
	}
}

// AccessibleName is the button's text, or else its tooltip.
func (b *ToolButton) AccessibleName() string {
	if b.text != "" {
		return b.text
	}
	return b.tip
}

// Tapped implements fyne.Tappable.
func (b *ToolButton) Tapped(event *fyne.PointEvent) {
	HideTip()
	if !b.Disabled() && b.OnTapped != nil {
		click(event, b.OnTapped)
	}
}

// MouseIn implements desktop.Hoverable.
func (b *ToolButton) MouseIn(*desktop.MouseEvent) {
	update(b, &b.hovered, true)
	switch {
	case b.tip != "" && b.Keys != "":
		ShowTip(b, b.tip+"  ·  "+b.Keys)
	case b.tip != "" && b.tip != b.text:
		ShowTip(b, b.tip)
	}
}

// MouseMoved implements desktop.Hoverable.
func (*ToolButton) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (b *ToolButton) MouseOut() {
	update(b, &b.hovered, false)
	HideTip()
}

func (b *ToolButton) colors() (fill color.Color, ink color.NRGBA) {
	switch {
	case b.Disabled() && b.Emphasis >= Raised:
		return theme.Fade(theme.Raised, 0x80), theme.Faint
	case b.Disabled():
		return color.Transparent, theme.Faint
	case b.active:
		return theme.Selection, theme.Accent
	case b.Emphasis == Primary:
		return theme.Accent, theme.OnAccent
	case b.Emphasis == Danger:
		return theme.Fade(theme.Bad, 0x30), theme.Bad
	case b.Emphasis == Raised:
		return theme.Raised, cmp.Or(b.ink, theme.Text)
	case b.Emphasis == Quiet && !b.hovered:
		return color.Transparent, theme.Muted
	}
	return color.Transparent, cmp.Or(b.ink, theme.Text)
}

const iconGap = 5

func (b *ToolButton) contentWidth() float32 {
	if b.text == "" {
		return theme.IconSize
	}
	width := fyne.MeasureText(b.text, theme.TextSize, fyne.TextStyle{}).Width
	if b.icon != nil {
		width += theme.IconSize + iconGap
	}
	return width
}

func (b *ToolButton) minSize() fyne.Size {
	height, margin := float32(theme.RowHeight+2), float32(5)
	if b.Emphasis == Quiet {
		height, margin = theme.RowHeight-2, 3
	}
	if b.text != "" {
		margin *= 2
	}
	return fyne.NewSize(b.contentWidth()+2*margin, height)
}

// CreateRenderer implements fyne.Widget.
func (b *ToolButton) CreateRenderer() fyne.WidgetRenderer {
	plate, glow, icon := Plate(color.Transparent), Plate(theme.Hover), NewIcon(nil)
	text := &canvas.Text{TextSize: theme.TextSize}
	draw := func(size fyne.Size) {
		fill, ink := b.colors()
		Fill(plate, theme.Adapt(fill))
		Fill(glow, theme.Adapt(theme.Hover))
		plate.Resize(size)
		glow.Resize(size)
		SetVisible(glow, b.hovered && !b.Disabled())
		x := float32(int(max(size.Width-b.contentWidth(), 0) / 2))
		PlaceIcon(icon, theme.Tint(b.icon, ink), x, size.Height)
		if b.icon != nil {
			x += theme.IconSize + iconGap
		}
		text.Color = theme.Adapt(ink)
		PlaceText(text, b.text, x, size.Width-x, size.Height)
	}
	return &Renderer{Widget: b, Parts: []fyne.CanvasObject{plate, glow, icon, text}, Min: b.minSize, Draw: draw}
}
