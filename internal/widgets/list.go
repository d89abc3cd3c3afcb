package widgets

import (
	"image/color"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets/theme"
)

// Rows scrolls through any number of rows of one height, making widgets only for those in view.
type Rows[R fyne.CanvasObject] struct {
	*Scroll
	create func() R
	fill   func(row R, index int)
	count  int
	pool   []R
	sheet  *fyne.Container
}

// Scroll tells its rows when it grows, which leaves the size of their sheet as it was.
type Scroll struct {
	container.Scroll
	resized func()
}

// Resize implements fyne.CanvasObject.
func (s *Scroll) Resize(size fyne.Size) {
	if size != s.Size() {
		s.Scroll.Resize(size)
		s.resized()
	}
}

// NewRows returns an empty list. Put its Scroll in the window.
func NewRows[R fyne.CanvasObject](create func() R, fill func(row R, index int)) *Rows[R] {
	r := &Rows[R]{create: create, fill: fill}
	r.sheet = container.New(r)
	r.Scroll = &Scroll{resized: r.Update}
	r.Content, r.Direction = r.sheet, container.ScrollVerticalOnly
	r.ExtendBaseWidget(r.Scroll)
	r.OnScrolled = func(fyne.Position) { r.Update() }
	return r
}

// SetCount changes how many rows there are, and refills those in view.
func (r *Rows[R]) SetCount(count int) {
	if count != r.count {
		r.count = count
		r.sheet.Resize(r.MinSize(nil).Max(r.Size()))
		r.Base.Refresh()
		r.ScrollToOffset(fyne.NewPos(0, max(min(r.Offset.Y, float32(count)*theme.RowHeight-r.Size().Height), 0)))
	}
	r.Update()
}

// Reveal scrolls just enough to show a row.
func (r *Rows[R]) Reveal(index int) {
	top := float32(index) * theme.RowHeight
	if r.Size().Height < theme.RowHeight {
		return
	}
	r.ScrollToOffset(fyne.NewPos(0, max(min(max(r.Offset.Y, top+theme.RowHeight-r.Size().Height), top), 0)))
	r.Update()
}

// Update refills the rows in view. A row keeps its widget for as long as it stays in view.
func (r *Rows[R]) Update() {
	first, span := int(r.Offset.Y/theme.RowHeight), int(r.Size().Height/theme.RowHeight)+2
	for len(r.pool) < min(span, r.count) {
		row := r.create()
		r.pool, r.sheet.Objects = append(r.pool, row), append(r.sheet.Objects, row)
	}
	for index := first; index < first+len(r.pool); index++ {
		row := r.pool[index%len(r.pool)]
		if index < r.count {
			r.fill(row, index)
			Put(row, 0, float32(index)*theme.RowHeight, r.Size().Width, theme.RowHeight)
		}
		SetVisible(row, index < r.count)
	}
	Repaint()
}

// Layout implements fyne.Layout for the sheet that holds the rows.
func (r *Rows[R]) Layout([]fyne.CanvasObject, fyne.Size) {
	if r.Scroll != nil {
		r.Update()
	}
}

// MinSize implements fyne.Layout.
func (r *Rows[R]) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, float32(r.count)*theme.RowHeight)
}

// Item is what one row of a list shows.
type Item struct {
	Icon fyne.Resource
	// Title is at the left, and Detail, muted, at the right.
	Title, Detail   string
	Selected, Faded bool
	// Tapped and DoubleTapped may be nil.
	Tapped, DoubleTapped func()
	// Action, when not empty, names a button that the row shows while it is pointed at or selected.
	Action string
	Act    func()
}

// List is rows of items.
type List struct {
	*Rows[*ItemRow]
	items []Item
}

// NewList returns an empty list.
func NewList() *List {
	l := &List{}
	l.Rows = NewRows(NewItemRow, func(row *ItemRow, index int) { row.Set(l.items[index]) })
	return l
}

// SetItems replaces the items.
func (l *List) SetItems(items []Item) {
	l.items = items
	l.SetCount(len(items))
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
	switch item := r.item; {
	case item.Action != "" && event.Position.X >= r.actionStart:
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
