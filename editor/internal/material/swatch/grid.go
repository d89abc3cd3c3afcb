package swatch

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/internal/widgets"
)

// Grid is swatches in rows that scroll. The arrow keys, Home and End move the selection, and Enter opens it.
type Grid struct {
	// View is what to put in the window.
	View *container.Scroll

	cells    *fyne.Container
	keys     *widgets.KeyTarget
	swatches []*Swatch
	choose   func(index int)
}

// NewGrid returns an empty grid of cells of one size. Choose must select the swatch at an index.
func NewGrid(cell fyne.Size, choose func(index int)) *Grid {
	g := &Grid{cells: container.NewGridWrap(cell), choose: choose}
	g.keys = widgets.NewKeyTarget(g.key)
	g.View = container.NewVScroll(container.NewStack(g.keys, widgets.Inset(2, 6, g.cells)))
	return g
}

// Set replaces the swatches.
func (g *Grid) Set(swatches []*Swatch) {
	if slices.Equal(swatches, g.swatches) {
		return
	}
	g.swatches, g.cells.Objects = swatches, nil
	for _, w := range swatches {
		g.cells.Objects = append(g.cells.Objects, w)
	}
	g.cells.Refresh()
}

// Focus takes the keyboard.
func (g *Grid) Focus() { g.keys.Focus() }

func (g *Grid) key(event *fyne.KeyEvent) bool {
	count, current := len(g.swatches), slices.IndexFunc(g.swatches, func(w *Swatch) bool { return w.selected })
	columns := slices.IndexFunc(g.swatches, func(w *Swatch) bool { return w.Position().Y > g.swatches[0].Position().Y })
	steps := map[fyne.KeyName]int{
		fyne.KeyLeft: -1, fyne.KeyRight: 1, fyne.KeyUp: -max(columns, 0), fyne.KeyDown: max(columns, 0), fyne.KeyHome: -count, fyne.KeyEnd: count + 1,
	}
	switch by, moves := steps[event.Name]; {
	case moves && count > 0:
		if current < 0 && event.Name != fyne.KeyEnd {
			by = 0
		}
		next := min(max(current+by, 0), count-1)
		g.choose(next)
		top, height := g.swatches[next].Position().Y, g.swatches[next].Size().Height+4
		g.View.ScrollToOffset(fyne.NewPos(0, min(max(g.View.Offset.Y, top+height-g.View.Size().Height), top)))
	case widgets.IsEnter(event) && current >= 0:
		g.swatches[current].open()
	default:
		return false
	}
	return true
}
