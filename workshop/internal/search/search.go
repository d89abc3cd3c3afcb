// Package search is the pop-up in which a node to add is found by typing.
package search

import (
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/graphview"
	"github.com/atelier/atelier/workshop/internal/shades"
)

const (
	width     = 290
	rowsShown = 10
	helpLines = 3
)

// Request says what to offer.
type Request struct {
	Prompt string
	Offers []draft.Offer
	Chosen func(draft.Offer)
}

type box struct {
	Request
	popover *widgets.Popover
	matches []draft.Offer
	// first is the match in the top row, and current the one that Enter takes.
	first, current int
	rows           [rowsShown]*row
	thumb          *canvas.Rectangle
	help           [helpLines]*widgets.Label
}

// Show opens the search at a point of the window.
func Show(on fyne.Canvas, at fyne.Position, request Request) {
	b := &box{Request: request, thumb: &canvas.Rectangle{FillColor: theme.Fade(theme.Muted, 0x70), CornerRadius: 1.5}}
	list, help := container.NewWithoutLayout(), container.NewGridWrap(fyne.NewSize(width, 13))
	for i := range b.rows {
		b.rows[i] = &row{box: b, line: i}
		b.rows[i].ExtendBaseWidget(b.rows[i])
		widgets.Put(b.rows[i], 0, float32(i*theme.RowHeight), width-6, theme.RowHeight)
		list.Add(b.rows[i])
	}
	list.Add(b.thumb)
	for i := range b.help {
		b.help[i] = widgets.NewLabel("", theme.Muted)
		help.Add(b.help[i])
	}
	field := &query{box: b}
	field.PlaceHolder, field.Scroll = request.Prompt, fyne.ScrollHorizontalOnly
	field.ExtendBaseWidget(field)
	field.OnChanged = b.filter
	b.filter("")
	b.popover = widgets.ShowPopover(on, widgets.Column(4, field, widgets.Sized(width, rowsShown*theme.RowHeight, list), widget.NewSeparator(), help), at, nil)
	on.Focus(field)
}

func (b *box) filter(text string) {
	b.matches, b.first = draft.Search(b.Offers, text), 0
	b.moveTo(0)
}

func (b *box) moveTo(index int) {
	b.current = max(min(index, len(b.matches)-1), 0)
	b.first = min(max(b.first, b.current-rowsShown+1), b.current)
	for _, r := range b.rows {
		r.Refresh()
	}
	share := rowsShown * theme.RowHeight / float32(max(len(b.matches), 1))
	b.thumb.Hidden = len(b.matches) <= rowsShown
	widgets.Put(b.thumb, width-3, float32(b.first)*share, 3, rowsShown*share)

	help := "No node matches."
	if len(b.matches) > 0 {
		help = b.matches[b.current].Help
	}
	words := strings.Fields(help)
	for i, label := range b.help {
		count := min(1, len(words))
		for count < len(words) && (i == helpLines-1 || fyne.MeasureText(strings.Join(words[:count+1], " "), theme.TextSize, fyne.TextStyle{}).Width <= width) {
			count++
		}
		label.Set(strings.Join(words[:count], " "), theme.Muted)
		words = words[count:]
	}
}

func (b *box) choose(index int) {
	if index < len(b.matches) {
		b.popover.Close()
		b.Chosen(b.matches[index])
	}
}

// query is the text field, which also steers the list.
type query struct {
	widgets.TextField
	box *box
	// gotKey is set by the first key that is pressed in the field.
	gotKey bool
}

// TypedRune drops the character of the Space or Shift+A that opened the search.
func (q *query) TypedRune(r rune) {
	if opened := r == ' ' || !q.gotKey && widgets.Held(fyne.KeyModifierShift); !opened || q.Text != "" {
		q.TextField.TypedRune(r)
	}
}

func (q *query) TypedKey(event *fyne.KeyEvent) {
	q.gotKey = true
	steps := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -rowsShown, fyne.KeyPageDown: rowsShown}
	switch {
	case event.Name == fyne.KeyEscape:
		q.box.popover.Escape()
	case widgets.IsEnter(event):
		q.box.choose(q.box.current)
	case steps[event.Name] != 0:
		q.box.moveTo(q.box.current + steps[event.Name])
	default:
		q.TextField.TypedKey(event)
	}
}

// row is one line of the list. It shows whichever match has been scrolled to it.
type row struct {
	widget.BaseWidget
	box  *box
	line int
}

func (r *row) index() int                  { return r.box.first + r.line }
func (r *row) Tapped(*fyne.PointEvent)     { r.box.choose(r.index()) }
func (r *row) MouseIn(*desktop.MouseEvent) {}
func (r *row) MouseOut()                   {}

func (r *row) MouseMoved(*desktop.MouseEvent) {
	if r.index() != r.box.current && r.index() < len(r.box.matches) {
		r.box.moveTo(r.index())
	}
}

func (r *row) Scrolled(event *fyne.ScrollEvent) {
	b, step := r.box, 3
	if event.Scrolled.DY > 0 {
		step = -step
	}
	b.first = max(min(b.first+step, len(b.matches)-rowsShown), 0)
	b.moveTo(r.index())
}

func (r *row) CreateRenderer() fyne.WidgetRenderer {
	plate, chip := &canvas.Rectangle{CornerRadius: 4}, &canvas.Rectangle{CornerRadius: 2}
	title := &canvas.Text{TextSize: theme.TextSize, Color: theme.Adapt(theme.Text)}
	detail := &canvas.Text{TextSize: theme.CaptionSize, Color: theme.Adapt(theme.Muted), Alignment: fyne.TextAlignTrailing}
	draw := func(size fyne.Size) {
		plate.FillColor, chip.FillColor, title.Text, detail.Text = color.Transparent, color.Transparent, "", ""
		if r.index() < len(r.box.matches) {
			offer := r.box.matches[r.index()]
			chip.FillColor, title.Text, detail.Text = shades.Blend(graphview.NodeColor(offer.Node), color.White, 0.15), offer.Title, offer.Category
			if r.index() == r.box.current {
				plate.FillColor = theme.Adapt(theme.Selection)
			}
		}
		plate.Resize(size)
		widgets.Put(chip, 7, size.Height/2-4.5, 9, 9)
		widgets.Put(title, 23, 0, size.Width-30, size.Height)
		widgets.Put(detail, 23, 0, size.Width-30, size.Height)
		canvas.Refresh(r)
	}
	return &widgets.Renderer{Widget: r, Parts: []fyne.CanvasObject{plate, chip, title, detail}, Min: func() fyne.Size { return fyne.Size{} }, Draw: draw}
}
