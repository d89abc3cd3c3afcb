package outliner

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

const (
	margin = 4
	indent = 14
	column = theme.IconSize + 4
	// rightMargin keeps the marks clear of the scroll bar.
	rightMargin = 8
)

// rowState is what a row shows.
type rowState struct {
	label                      string
	icon                       fyne.Resource
	depth                      int
	foldable, unfolded         bool
	selected, active, hovered  bool
	hidden, locked, outOfSight bool
	// linked marks an instance of a prefab, and its parts.
	linked bool
}

// row draws one object. The tree takes the pointer, as rows are reused while it scrolls.
type row struct {
	widget.BaseWidget
	state rowState
}

func newRow() *row {
	r := &row{}
	r.ExtendBaseWidget(r)
	return r
}

func (r *row) set(f rowState) {
	if f != r.state {
		r.state = f
		r.Refresh()
	}
}

// arrowStart is where a row's content begins. Deep rows stop moving right, so that their names stay in view.
func arrowStart(depth int, width float32) float32 { return min(margin+float32(depth)*indent, width/2) }
func labelStart(depth int, width float32) float32 { return arrowStart(depth, width) + 2*column }
func eyeStart(width float32) float32              { return width - rightMargin - column }
func lockStart(width float32) float32             { return eyeStart(width) - column }

func (r *row) AccessibleParts() map[string]fyne.Position {
	width, at := r.Size().Width, func(x float32) fyne.Position { return fyne.NewPos(x+theme.IconSize/2, theme.RowHeight/2) }
	return map[string]fyne.Position{
		"Unfold " + r.state.label: at(arrowStart(r.state.depth, width)),
		"Lock " + r.state.label:   at(lockStart(width)),
		"Hide " + r.state.label:   at(eyeStart(width)),
	}
}

// mark returns the icon of a switch: bright when on, faint when off and pointed at, and otherwise none.
func (f rowState) mark(on bool, onIcon, offIcon string) fyne.Resource {
	switch {
	case on:
		return theme.Tint(theme.Icon(onIcon), theme.Muted)
	case f.hovered:
		return theme.Tint(theme.Icon(offIcon), theme.Faint)
	}
	return nil
}

func (f rowState) arrow() fyne.Resource {
	switch {
	case !f.foldable:
		return nil
	case f.unfolded:
		return theme.Tint(theme.Icon("chevron-down"), theme.Muted)
	}
	return theme.Tint(theme.Icon("chevron-right"), theme.Muted)
}

func (f rowState) ink() color.Color {
	switch {
	case f.active:
		return theme.Accent
	case f.outOfSight:
		return theme.Faint
	case f.linked:
		return theme.Good
	}
	return theme.Text
}

func (r *row) CreateRenderer() fyne.WidgetRenderer {
	plate, label := canvas.NewRectangle(color.Transparent), &canvas.Text{TextSize: theme.TextSize}
	arrow, icon, lock, eye := widgets.NewIcon(nil), widgets.NewIcon(nil), widgets.NewIcon(nil), widgets.NewIcon(nil)
	draw := func(size fyne.Size) {
		f := r.state
		widgets.Fill(plate, widgets.RowFill(f.selected, f.hovered))
		plate.Resize(size)
		x, end := arrowStart(f.depth, size.Width), size.Width-rightMargin
		widgets.PlaceIcon(arrow, f.arrow(), x, size.Height)
		widgets.PlaceIcon(icon, f.icon, x+column-2, size.Height)
		widgets.PlaceIcon(lock, f.mark(f.locked, "lock", "unlock"), lockStart(size.Width), size.Height)
		widgets.PlaceIcon(eye, f.mark(f.hidden, "eye-off", "eye"), eyeStart(size.Width), size.Height)
		if f.hovered || f.hidden || f.locked {
			end = lockStart(size.Width)
		}
		label.Color, x = f.ink(), labelStart(f.depth, size.Width)
		widgets.PlaceText(label, f.label, x, end-x, size.Height)
	}
	minSize := func() fyne.Size { return fyne.NewSize(0, theme.RowHeight) }
	return &widgets.Renderer{Widget: r, Parts: []fyne.CanvasObject{plate, arrow, icon, label, lock, eye}, Min: minSize, Draw: draw}
}
