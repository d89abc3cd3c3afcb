// Package outliner is the tree of a place's objects.
package outliner

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/places"
	"github.com/atelier/atelier/editor/internal/prefabs"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

type tree struct {
	widget.BaseWidget
	session *session.Session
	outline outline
	rows    *widgets.Rows[*row]
	search  *widgets.Entry
	empty   *canvas.Text
	// above holds the name being typed and the mark of a drag, over the rows.
	above   *fyne.Container
	hovered int
	anchor  string
	// inside is the instance whose prefab was last seen being edited.
	inside string
	clicks widgets.Clicks
	drag   *drag
}

// New returns the outliner, under the place switcher and a search field.
func New(s *session.Session) fyne.CanvasObject {
	t := &tree{session: s, search: widgets.NewEntry("Search objects"), empty: widgets.Caption(""), above: container.NewWithoutLayout(), hovered: -1}
	t.ExtendBaseWidget(t)
	t.outline.reset(s.Place())
	t.rows = widgets.NewRows(newRow, t.fill)
	t.rows.OnScrolled = func(fyne.Position) {
		if len(t.above.Objects) > 0 {
			s.FinishTyping()
		}
		t.rows.Update()
	}
	t.search.OnChanged, t.search.OnKey = t.searchFor, t.searchKey
	s.OnChange(t.follow)
	s.Register(
		session.Command{ID: "edit.rename", Title: "Rename", Menu: session.EditMenu, Group: "clipboard", Keys: "F2", Icon: theme.Icon("rename"), Enabled: s.HasSelection, Run: t.rename},
		session.Command{ID: "edit.find", Title: "Search objects", Menu: session.EditMenu, Group: "select", Keys: "Ctrl+F", Icon: theme.Icon("search"), Run: func() { t.search.Edit(s.Window.Canvas()) }},
	)
	s.DescribeGestures("Outliner",
		session.Gesture{Input: "Ctrl+click, Shift+click", Does: "Select several"},
		session.Gesture{Input: "Double-click", Does: "Focus the view on an object"},
		session.Gesture{Input: "Drag", Does: "Reparent, or reorder between rows"},
		session.Gesture{Input: "Arrows", Does: "Walk, fold and unfold"},
	)
	return widgets.Frame(widgets.Inset(6, 6, widgets.Column(5, places.Switcher(s), t.search)), t, nil)
}

func (t *tree) AccessibleName() string { return "Outliner" }

func (t *tree) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(t.rows.Scroll, newDragArea(t), container.NewCenter(t.empty), t.above))
}

func (t *tree) follow(change session.Change) {
	switch {
	case change.Place:
		t.outline.reset(t.session.Place())
		t.search.SetText("")
	case change.World:
		t.outline.follow(t.session.Place())
	case !change.Selection:
		return
	}
	active := t.active()
	if change.Selection && active != "" {
		t.outline.expose(active)
	}
	if inside := t.session.View().Inside; inside != t.inside {
		if t.inside = inside; inside != "" {
			t.outline.expose(inside)
			t.outline.setUnfolded(inside, true)
		}
	}
	t.openUnfolded(change)
	t.show()
	if change.Selection && t.outline.index(active) >= 0 {
		t.rows.Reveal(t.outline.index(active))
	}
}

// openUnfolded shows the parts of each selected object that has become an instance while it was unfolded.
func (t *tree) openUnfolded(change session.Change) {
	for _, id := range t.session.Selection() {
		if change.World && t.outline.unfolded[id] && expand.Source(id) == id && t.outline.place.Objects.Get(id).Prefab != "" {
			t.session.SetOpen(id, true)
		}
	}
}

func (t *tree) active() string {
	if selection := t.session.Selection(); len(selection) > 0 {
		return selection[len(selection)-1]
	}
	return ""
}

func (t *tree) show() {
	hint := ""
	switch {
	case len(t.outline.lines) > 0:
	case t.outline.query != "":
		hint = "Nothing matches."
	default:
		hint = "Empty. Begin with the Add menu."
	}
	if hint != t.empty.Text {
		t.empty.Text = hint
		t.empty.Refresh()
	}
	t.rows.SetCount(len(t.outline.lines))
}

func (t *tree) fill(r *row, index int) {
	o := t.outline.object(index)
	f := rowState{
		label: o.Label(), icon: objects.KindOf(o).Icon(), depth: t.outline.lines[index].depth,
		foldable: t.outline.foldable(o.ID), unfolded: t.outline.unfolded[o.ID],
		selected: t.session.IsSelected(o.ID), active: o.ID == t.active(), hovered: index == t.hovered,
		hidden: o.Hidden, locked: o.Locked, outOfSight: o.Hidden,
	}
	f.linked = o.Prefab != "" || expand.Source(o.ID) != o.ID
	f.outOfSight = f.outOfSight || t.inside != "" && !t.session.IsInside(o.ID)
	if len(o.Overrides)+len(prefabs.OverrideOf(t.session, o.ID).Named) > 0 {
		f.label += " •"
	}
	for ancestor := range t.outline.place.Objects.Ancestors(o.ID) {
		f.outOfSight = f.outOfSight || ancestor.Hidden
	}
	if t.outline.query != "" && o.Parent != "" {
		f.label += "  ‹ " + t.outline.place.Objects.Get(o.Parent).Label()
	}
	r.set(f)
}

func (t *tree) searchFor(query string) {
	t.outline.search(query)
	t.rows.ScrollToTop()
	t.show()
}

// searchKey makes Enter select all that was found, and Escape clear the search.
func (t *tree) searchKey(event *fyne.KeyEvent) bool {
	switch event.Name {
	case fyne.KeyEscape:
		t.search.SetText("")
	case fyne.KeyReturn, fyne.KeyEnter:
		if count := len(t.outline.lines); count > 0 && t.outline.query != "" {
			t.session.Select(t.outline.span(count-1, 0)...)
		}
	case fyne.KeyUp, fyne.KeyDown:
		t.session.Window.Canvas().Focus(t)
		t.TypedKey(event)
		return true
	default:
	}
	return false
}

func (t *tree) rename() {
	s, id := t.session, t.active()
	if t.outline.index(id) < 0 {
		t.search.SetText("")
		t.outline.expose(id)
		t.show()
	}
	index, place := t.outline.index(id), s.State().Place
	t.rows.Reveal(index)
	entry, old := widgets.NewEntry(""), t.outline.object(index).Label()
	entry.Settle(old)
	entry.OnCommit = func(name string) {
		s.Apply(edit.New("Rename "+old, edit.Update(place, id, func(o *world.Object) { o.Name = strings.TrimSpace(name) })))
	}
	entry.OnLeave = func() {
		t.above.Remove(entry)
		widgets.Repaint()
	}
	x := labelStart(t.outline.lines[index].depth, t.Size().Width) - 5
	widgets.Put(entry, x, t.top(index)-1, t.Size().Width-x-2, entry.MinSize().Height)
	t.above.Add(entry)
	entry.Edit(s.Window.Canvas())
}

// top is how far below the tree's own top a row begins.
func (t *tree) top(index int) float32 { return float32(index)*theme.RowHeight - t.rows.Offset.Y }

// rowAt returns the row at a height within the tree, or −1.
func (t *tree) rowAt(y float32) int {
	if index := int((y + t.rows.Offset.Y) / theme.RowHeight); index >= 0 && index < len(t.outline.lines) {
		return index
	}
	return -1
}
