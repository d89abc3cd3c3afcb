package widgets

import (
	"image/color"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets/theme"
)

// Item is what one row of a list shows.
type Item struct {
	Icon fyne.Resource
	// Title is at the left, and Detail, muted, at the right.
	Title, Detail   string
	Selected, Faded bool
	// Tapped and DoubleTapped may be nil.
	Tapped, DoubleTapped func()
	// Reached, which may be nil, is called when the arrow keys come to the item. Where some item is Selected, Tapped is.
	Reached func()
	// Action, when not empty, names a button that the row shows while it is pointed at or selected.
	Action string
	Act    func()
}

// Clicks tells double clicks from single ones without delaying the single ones, as fyne.DoubleTappable does.
type Clicks struct {
	last   time.Time
	target string
}

// Double records a click on target, and reports whether it completes a double click.
func (c *Clicks) Double(target string) bool {
	double := target == c.target && time.Since(c.last) < fyne.CurrentApp().Driver().DoubleTapDelay()
	c.target, c.last = target, time.Now()
	if double {
		c.last = time.Time{}
	}
	return double
}

// ItemRow draws one Item.
type ItemRow struct {
	widget.BaseWidget
	item    Item
	hovered bool
	clicks  Clicks
	// actionStart is where the action's button begins.
	actionStart float32
	// pressed, which may be nil, hears of a click before the item does.
	pressed func()
}

// NewItemRow returns a blank row.
func NewItemRow() *ItemRow {
	r := &ItemRow{}
	r.ExtendBaseWidget(r)
	return r
}

// Set changes what the row shows.
func (r *ItemRow) Set(item Item) {
	r.item = item
	r.Refresh()
}

// AccessibleName is the whole title.
func (r *ItemRow) AccessibleName() string { return r.item.Title }

// Tapped implements fyne.Tappable.
func (r *ItemRow) Tapped(event *fyne.PointEvent) {
	HideTip()
	item, acting := r.item, r.item.Action != "" && event.Position.X >= r.actionStart
	if r.pressed != nil {
		r.pressed()
	}
	switch {
	case acting:
		item.Act()
	case r.clicks.Double(item.Title) && item.DoubleTapped != nil:
		item.DoubleTapped()
	case item.Tapped != nil:
		item.Tapped()
	}
}

// MouseIn implements desktop.Hoverable.
func (r *ItemRow) MouseIn(*desktop.MouseEvent) {
	update(r, &r.hovered, true)
	if fyne.MeasureText(r.item.Title, theme.TextSize, fyne.TextStyle{}).Width > r.Size().Width*2/3 {
		ShowTip(r, r.item.Title)
	}
}

// MouseMoved implements desktop.Hoverable.
func (*ItemRow) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (r *ItemRow) MouseOut() {
	update(r, &r.hovered, false)
	HideTip()
}

// RowFill is the colour behind a row of a list.
func RowFill(selected, hovered bool) color.Color {
	switch {
	case selected:
		return theme.Selection
	case hovered:
		return theme.Hover
	}
	return color.Transparent
}

// CreateRenderer implements fyne.Widget.
func (r *ItemRow) CreateRenderer() fyne.WidgetRenderer {
	const margin = 8
	plate, button, icon := Plate(color.Transparent), Plate(theme.Raised), NewIcon(nil)
	title, detail := &canvas.Text{TextSize: theme.TextSize}, Caption("")
	draw := func(size fyne.Size) {
		item := r.item
		Fill(plate, RowFill(item.Selected, r.hovered))
		plate.Resize(size)
		PlaceIcon(icon, item.Icon, margin, size.Height)
		x := float32(margin)
		if item.Icon != nil {
			x += theme.IconSize + margin
		}
		title.Color, detail.Color = theme.Text, theme.Muted
		if item.Faded {
			title.Color = theme.Faint
		}
		acting := item.Action != "" && (r.hovered || item.Selected)
		if acting {
			item.Detail, detail.Color = item.Action, theme.Text
		}
		room := size.Width - x - 2*margin
		wanted := fyne.MeasureText(item.Title, theme.TextSize, fyne.TextStyle{}).Width
		width := min(fyne.MeasureText(item.Detail, theme.CaptionSize, fyne.TextStyle{}).Width, max(room-wanted-margin, room/3))
		r.actionStart = size.Width - width - 2.5*margin
		Put(button, r.actionStart, 2, width+2*margin, size.Height-4)
		SetVisible(button, acting)
		PlaceText(detail, item.Detail, r.actionStart+margin, width, size.Height)
		PlaceText(title, item.Title, x, r.actionStart-x, size.Height)
	}
	minSize := func() fyne.Size { return fyne.NewSize(80, theme.RowHeight) }
	return &Renderer{Widget: r, Parts: []fyne.CanvasObject{plate, icon, title, button, detail}, Min: minSize, Draw: draw}
}
