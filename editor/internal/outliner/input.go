package outliner

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
)

func (t *tree) Tapped(event *fyne.PointEvent) {
	s := t.session
	s.Window.Canvas().Focus(t)
	index, x, width := t.rowAt(event.Position.Y), event.Position.X, t.Size().Width
	if index < 0 {
		s.Select()
		return
	}
	clicked := t.outline.lines[index]
	switch arrow := arrowStart(clicked.depth, width); {
	case x >= eyeStart(width):
		objects.ToggleHidden(s, t.withSelection(clicked.id))
	case x >= lockStart(width):
		objects.ToggleLocked(s, t.withSelection(clicked.id))
	case x < arrow+column-2 && t.outline.foldable(clicked.id):
		t.fold(clicked.id, !t.outline.unfolded[clicked.id])
	default:
		t.pick(index)
		if t.clicks.Double(clicked.id) {
			s.Run("view.focus")
		}
	}
}

// withSelection returns the selection if the object is part of it, and otherwise the object alone.
func (t *tree) withSelection(id string) []string {
	if t.session.IsSelected(id) {
		return t.session.Selection()
	}
	return []string{id}
}

func (t *tree) fold(id string, unfolded bool) {
	t.outline.setUnfolded(id, unfolded)
	if t.outline.place.Objects.Get(id).Prefab != "" && expand.Source(id) == id {
		t.session.SetOpen(id, unfolded)
	}
	t.show()
}

func (t *tree) pick(index int) {
	s, id, held := t.session, t.outline.lines[index].id, widgets.HeldModifiers()
	if !s.IsSelected(t.anchor) {
		t.anchor = t.active()
	}
	switch from := t.outline.index(t.anchor); {
	case held&fyne.KeyModifierShift != 0 && from >= 0:
		s.Select(t.outline.span(from, index)...)
		return
	case held&fyne.KeyModifierShortcutDefault != 0:
		s.Toggle(id)
	default:
		s.Select(id)
	}
	t.anchor = id
}

func (t *tree) TappedSecondary(event *fyne.PointEvent) {
	s := t.session
	items := s.MenuItems(session.AddMenu)
	if index := t.rowAt(event.Position.Y); index >= 0 {
		s.Select(t.withSelection(t.outline.lines[index].id)...)
		items = s.ContextItems(objects.ContextCommands...)
	}
	widgets.ShowMenu(s.Window.Canvas(), event.AbsolutePosition, items)
}

func (t *tree) MouseIn(event *desktop.MouseEvent)    { t.MouseMoved(event) }
func (t *tree) MouseMoved(event *desktop.MouseEvent) { t.hover(t.rowAt(event.Position.Y)) }
func (t *tree) MouseOut()                            { t.hover(-1) }

func (t *tree) hover(index int) {
	if index != t.hovered {
		t.hovered = index
		t.rows.Update()
	}
}

func (*tree) FocusGained()   {}
func (*tree) FocusLost()     {}
func (*tree) TypedRune(rune) {}

func (t *tree) TypedKey(event *fyne.KeyEvent) {
	id := t.active()
	index := t.outline.index(id)
	switch key := event.Name; {
	case key == fyne.KeyEscape && t.drag != nil:
		t.cancelDrag()
	case key == fyne.KeyEscape && t.session.View().Inside != "":
		t.session.Run("prefab.leave")
	case key == fyne.KeyDown:
		t.walkTo(index + 1)
	case key == fyne.KeyUp:
		t.walkTo(index - 1)
	case key == fyne.KeyRight && index >= 0:
		t.fold(id, true)
	case key == fyne.KeyLeft && t.outline.unfolded[id] && t.outline.foldable(id):
		t.fold(id, false)
	case key == fyne.KeyLeft:
		t.session.Run("edit.selectParent")
	default:
		t.session.HandleKey(event)
	}
}

func (t *tree) walkTo(index int) {
	if count := len(t.outline.lines); count > 0 {
		t.pick(min(max(index, 0), count-1))
	}
}
