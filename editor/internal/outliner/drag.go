package outliner

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// edgeShare is the part of a row, at its top and at its bottom, that counts as between rows.
const edgeShare = 0.25

// drag is objects on their way to another parent or position. With no objects it was cancelled.
type drag struct {
	ids    []string
	target *target
	mark   *canvas.Rectangle
}

// target is where objects would be dropped: under a parent, and next to a sibling unless that is empty.
type target struct {
	parent, sibling string
	before          bool
}

// dragArea lies over the rows and hands drags to the tree, as their scroller would swallow them.
type dragArea struct {
	widget.BaseWidget
	tree *tree
}

func newDragArea(t *tree) fyne.CanvasObject {
	area := &dragArea{tree: t}
	area.ExtendBaseWidget(area)
	return container.New(layout.NewCustomPaddedLayout(0, 0, 0, rightMargin), area)
}

func (a *dragArea) Dragged(event *fyne.DragEvent) { a.tree.dragged(event) }
func (a *dragArea) DragEnd()                      { a.tree.drop() }
func (a *dragArea) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(widgets.Gap(0, 0))
}

func (t *tree) dragged(event *fyne.DragEvent) {
	if t.drag == nil {
		t.beginDrag(event.Position.Y - event.Dragged.DY)
	}
	if len(t.drag.ids) == 0 {
		return
	}
	at, size := event.Position, t.Size()
	if past := min(at.Y-theme.RowHeight/2, 0) + max(at.Y-size.Height+theme.RowHeight/2, 0); past != 0 {
		t.rows.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, -past)})
	}
	t.drag.target = nil
	if at.X >= 0 && at.X <= size.Width && at.Y >= 0 && at.Y <= size.Height {
		t.aim(at.Y)
	}
	widgets.SetVisible(t.drag.mark, t.drag.target != nil)
}

func (t *tree) beginDrag(y float32) {
	t.session.Window.Canvas().Focus(t)
	t.drag = &drag{mark: &canvas.Rectangle{StrokeColor: theme.Accent, StrokeWidth: 1, CornerRadius: theme.Radius}}
	if index := t.rowAt(y); index >= 0 {
		t.drag.ids = t.withSelection(t.outline.lines[index].id)
		t.above.Add(t.drag.mark)
		t.hover(-1)
	}
}

// aim finds the target at a height, and marks it: a frame around a parent, or a line between rows.
func (t *tree) aim(y float32) {
	index, width := t.rowAt(y), t.Size().Width
	line := func(depth int, at float32) {
		x := arrowStart(depth, width) + column
		widgets.Put(t.drag.mark, x, at-1, width-x-rightMargin, 2)
	}
	if index < 0 {
		t.drag.target = &target{}
		line(0, t.top(len(t.outline.lines)))
		return
	}
	over, top, depth := t.outline.object(index), t.top(index), t.outline.lines[index].depth
	switch share := (y - top) / theme.RowHeight; {
	case slices.Contains(t.drag.ids, over.ID):
	case share < edgeShare:
		t.drag.target = &target{parent: over.Parent, sibling: over.ID, before: true}
		line(depth, top)
	case share > 1-edgeShare && !t.outline.unfolded[over.ID]:
		t.drag.target = &target{parent: over.Parent, sibling: over.ID}
		line(depth, top+theme.RowHeight)
	default:
		t.drag.target = &target{parent: over.ID}
		widgets.Put(t.drag.mark, 2, top, width-4, theme.RowHeight)
	}
}

func (t *tree) cancelDrag() {
	t.drag.ids, t.drag.target = nil, nil
	t.above.Remove(t.drag.mark)
	widgets.Repaint()
}

func (t *tree) drop() {
	if t.drag == nil {
		return
	}
	s, to := t.session, t.drag.target
	var ids []string
	for _, root := range s.Place().Objects.Roots(t.drag.ids...) {
		ids = append(ids, root.ID)
	}
	t.cancelDrag()
	t.drag = nil
	if to == nil || len(ids) == 0 {
		return
	}
	place := s.Place()
	if s.Apply(edit.New("Rearrange "+objects.Describe(place, ids), edit.Reparent(place.ID, to.parent, ids...), reorder(place.ID, *to, ids))) {
		t.outline.expose(ids[0])
		s.Select(ids...)
		t.show()
	}
}

// reorder moves objects next to the target's sibling in the file's order, or else to its end.
func reorder(place string, to target, ids []string) edit.Op {
	return edit.UpdatePlace(place, func(p *world.Place) {
		moved := p.Objects.Roots(ids...)
		for _, o := range moved {
			p.Objects = p.Objects.Without(o.ID)
		}
		previous := to.sibling
		if to.before {
			previous = p.Objects.Previous(to.sibling)
		}
		for _, o := range moved {
			if to.sibling == "" {
				p.Objects = p.Objects.With(o)
			} else {
				p.Objects, previous = p.Objects.WithAfter(previous, o), o.ID
			}
		}
	})
}
