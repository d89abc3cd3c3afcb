package browser

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/tile"
	"github.com/atelier/atelier/internal/widgets"
)

const gap = 4

var pictureSize = fyne.NewSize(90, 64)

// grid lays out the found assets, and makes cards only for those in view.
type grid struct {
	browser *Browser
	scroll  *widgets.Scroll
	sheet   *fyne.Container
	keys    *widgets.KeyTarget
	pool    []*card
	pitch   fyne.Size
	drag    *drag
}

// card is a tile that can be dragged.
type card struct {
	tile.Tile
	grid  *grid
	asset Asset
}

func newGrid(b *Browser) *grid {
	g := &grid{browser: b}
	g.keys, g.pitch = widgets.NewKeyTarget(g.key), g.newCard().MinSize().AddWidthHeight(gap, gap)
	g.sheet = container.New(g, g.keys)
	g.scroll = widgets.NewScroll(g.sheet, g.update)
	return g
}

func (g *grid) newCard() *card {
	c := &card{grid: g}
	c.Init(c, "", "", pictureSize, func() {
		g.keys.Focus()
		g.browser.Choose(c.asset.Key)
	})
	c.OnDoubleTapped = func() { c.asset.Use() }
	return c
}

func (g *grid) columns() int { return max(int((g.scroll.Size().Width-2*gap)/g.pitch.Width), 1) }

// span returns the range of indices that are in view.
func (g *grid) span() (first, end int) {
	top, count := g.scroll.Offset.Y, len(g.browser.found)
	first, end = int(top/g.pitch.Height)*g.columns(), (int((top+g.scroll.Size().Height)/g.pitch.Height)+1)*g.columns()
	return min(first, count), min(end, count)
}

func (g *grid) inView() []Asset {
	if !g.browser.Shown() {
		return nil
	}
	first, end := g.span()
	return g.browser.found[first:end]
}

func (g *grid) update() {
	if size := g.MinSize(nil).Max(g.scroll.Size()); size != g.sheet.Size() {
		g.sheet.Resize(size)
		g.scroll.Base.Refresh()
		g.scroll.ScrollToOffset(fyne.NewPos(0, min(g.scroll.Offset.Y, size.Height-g.scroll.Size().Height)))
	}
	first, end := g.span()
	for len(g.pool) < end-first {
		c := g.newCard()
		g.pool, g.sheet.Objects = append(g.pool, c), append(g.sheet.Objects, c)
	}
	b, columns := g.browser, g.columns()
	for index := first; index < first+len(g.pool); index++ {
		c := g.pool[index%len(g.pool)]
		if widgets.SetVisible(c, index < end); index < end {
			c.asset = b.found[index]
			c.Set(c.asset.Title, c.asset.Kind.icon(), b.thumbnails.of(c.asset).picture)
			c.SetSelected(c.asset.Key == b.chosen)
			widgets.Put(c, gap+2+float32(index%columns)*g.pitch.Width, float32(index/columns)*g.pitch.Height, g.pitch.Width-gap, g.pitch.Height-gap)
		}
	}
	widgets.Repaint()
	b.thumbnails.advance()
}

// reveal scrolls just enough to show an asset.
func (g *grid) reveal(index int) {
	top := float32(index/g.columns()) * g.pitch.Height
	g.scroll.ScrollToOffset(fyne.NewPos(0, min(max(g.scroll.Offset.Y, top+g.pitch.Height-g.scroll.Size().Height), top)))
	g.update()
}

func (g *grid) key(event *fyne.KeyEvent) bool {
	b, columns := g.browser, g.columns()
	steps := map[fyne.KeyName]int{
		fyne.KeyLeft: -1, fyne.KeyRight: 1, fyne.KeyUp: -columns, fyne.KeyDown: columns, fyne.KeyHome: -len(b.found), fyne.KeyEnd: len(b.found),
	}
	switch by, moves := steps[event.Name]; {
	case g.drag != nil:
		if event.Name == fyne.KeyEscape {
			g.drag.cancel()
		}
	case moves:
		b.step(by)
	case widgets.IsEnter(event):
		b.useChosen()
	default:
		return false
	}
	return true
}

// Layout implements fyne.Layout for the sheet that holds the cards, which update places.
func (*grid) Layout([]fyne.CanvasObject, fyne.Size) {}

// MinSize implements fyne.Layout.
func (g *grid) MinSize([]fyne.CanvasObject) fyne.Size {
	if g.scroll == nil {
		return fyne.Size{}
	}
	rows := (len(g.browser.found) + g.columns() - 1) / g.columns()
	return fyne.NewSize(0, float32(rows)*g.pitch.Height)
}

// Dragged implements fyne.Draggable.
func (c *card) Dragged(event *fyne.DragEvent) {
	g := c.grid
	if g.drag == nil {
		g.drag = newDrag(g.browser.session, c.asset, g.browser.thumbnails.of(c.asset).picture)
		g.keys.Focus()
		g.browser.Choose(c.asset.Key)
	}
	g.drag.moveTo(event.AbsolutePosition)
}

// DragEnd implements fyne.Draggable.
func (c *card) DragEnd() {
	if d := c.grid.drag; d != nil {
		c.grid.drag = nil
		d.drop()
	}
}
