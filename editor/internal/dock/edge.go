package dock

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
)

type side uint8

const (
	left side = iota
	right
	bottom
)

const (
	gutter = 3
	// grip is how far past the gutter, on each side, an edge can be caught.
	grip = 2
	// largestShare is the most of its room that a side panel takes.
	largestShare = 0.6
	// narrowWindow is the width below which a page of code does not fit between the outliner and the inspector.
	narrowWindow = 1360
)

// usualShares is the most of its room that each panel takes until the user drags its edge.
var usualShares = [...]float32{left: 0.19, right: 0.36, bottom: 0.38}

var preferenceKeys = [...]string{left: "outlinerWidth", right: "inspectorWidth", bottom: "dockHeight"}

// edge is the draggable border of a side panel. Unlike Fyne's split, it keeps the panel's size, not its share,
// when the window grows.
type edge struct {
	widget.BaseWidget
	side          side
	extent, least float32
	folded        bool
	// filling gives the panel all the room, and yielding takes it away where the window is narrow.
	filling, yielding bool
	// chosen means that the user has set the extent, now or in an earlier run.
	chosen bool
	whole  *fyne.Container
	line   *canvas.Rectangle
}

func newEdge(at side, extent, least float32) *edge {
	e := &edge{side: at, extent: extent, least: least, line: canvas.NewRectangle(color.Transparent)}
	if remembered := fyne.CurrentApp().Preferences().Float(preferenceKeys[at]); remembered > 0 {
		e.extent, e.chosen = float32(remembered), true
	}
	e.ExtendBaseWidget(e)
	return e
}

func (e *edge) split(panel, rest fyne.CanvasObject) *fyne.Container {
	e.whole = container.New(edgeLayout{e}, rest, panel, e)
	return e.whole
}

func (e *edge) setFolded(folded bool) {
	e.folded = folded
	e.arrange()
}

func (e *edge) arrange() {
	if e.whole != nil {
		widgets.Arrange(e.whole)
	}
}

// extentIn is the panel's width, or height, within room.
func (e *edge) extentIn(room fyne.Size) float32 {
	if e.folded {
		return e.least
	}
	length := room.Width
	if e.side == bottom {
		length = room.Height
	}
	share := usualShares[e.side]
	if e.chosen {
		share = largestShare
	}
	return float32(int(max(min(e.extent, length*share), e.least)))
}

func (e *edge) Dragged(event *fyne.DragEvent) {
	if e.folded {
		return
	}
	if !e.chosen {
		e.extent, e.chosen = e.extentIn(e.whole.Size()), true
	}
	e.extent += map[side]float32{left: event.Dragged.DX, right: -event.Dragged.DX, bottom: -event.Dragged.DY}[e.side]
	e.arrange()
}

func (e *edge) DragEnd() {
	if !e.folded {
		e.extent = e.extentIn(e.whole.Size())
		fyne.CurrentApp().Preferences().SetFloat(preferenceKeys[e.side], float64(e.extent))
	}
}

func (e *edge) Cursor() desktop.Cursor {
	switch {
	case e.folded:
		return desktop.DefaultCursor
	case e.side == bottom:
		return desktop.VResizeCursor
	}
	return desktop.HResizeCursor
}

func (e *edge) MouseIn(*desktop.MouseEvent) {
	if !e.folded {
		widgets.Fill(e.line, theme.Fade(theme.Accent, 0x60))
	}
}

func (*edge) MouseMoved(*desktop.MouseEvent) {}

func (e *edge) MouseOut() { widgets.Fill(e.line, color.Transparent) }

func (e *edge) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(e.line) }

type edgeLayout struct{ edge *edge }

func (l edgeLayout) Layout(objects []fyne.CanvasObject, room fyne.Size) {
	rest, panel, extent := objects[0], objects[1], l.edge.extentIn(room)
	yielded := l.edge.yielding && room.Width < narrowWindow
	widgets.SetVisible(rest, !l.edge.filling)
	widgets.SetVisible(panel, !yielded)
	widgets.SetVisible(l.edge, !l.edge.filling && !yielded)
	switch {
	case l.edge.filling:
		widgets.Put(panel, 0, 0, room.Width, room.Height)
		return
	case yielded:
		widgets.Put(rest, 0, 0, room.Width, room.Height)
		return
	}
	switch l.edge.side {
	case left:
		widgets.Put(panel, 0, 0, extent, room.Height)
		widgets.Put(l.edge, extent, 0, gutter+grip, room.Height)
		widgets.Put(rest, extent+gutter, 0, room.Width-extent-gutter, room.Height)
	case right:
		widgets.Put(rest, 0, 0, room.Width-extent-gutter, room.Height)
		widgets.Put(l.edge, room.Width-extent-gutter, 0, gutter+grip, room.Height)
		widgets.Put(panel, room.Width-extent, 0, extent, room.Height)
	case bottom:
		widgets.Put(rest, 0, 0, room.Width, room.Height-extent-gutter)
		widgets.Put(l.edge, 0, room.Height-extent-gutter-grip, room.Width, gutter+grip)
		widgets.Put(panel, 0, room.Height-extent, room.Width, extent)
	}
}

// MinSize ignores the content, so that no panel can make the window grow.
func (edgeLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(860, 420) }
