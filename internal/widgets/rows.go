package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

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
	// step, in a List, moves its cursor by some rows.
	step func(by int)
}

// NewScroll returns an upright scroller, which calls moved when another part of its content comes into view.
func NewScroll(content fyne.CanvasObject, moved func()) *Scroll {
	s := &Scroll{resized: moved}
	s.Content, s.Direction, s.OnScrolled = content, container.ScrollVerticalOnly, func(fyne.Position) { moved() }
	s.ExtendBaseWidget(s)
	return s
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
	r.Scroll = NewScroll(r.sheet, r.Update)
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
