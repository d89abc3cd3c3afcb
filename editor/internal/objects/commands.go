package objects

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// RegisterEdits adds the commands that work on the selection.
func RegisterEdits(s *session.Session) {
	e := &editing{Session: s}
	onSelection := func(menu, group, id, title, keys, icon string, run func()) session.Command {
		return session.Command{ID: id, Title: title, Menu: menu, Group: group, Keys: keys, Icon: theme.Icon(icon), Enabled: s.HasSelection, Run: run}
	}
	s.Register(
		onSelection(session.EditMenu, "clipboard", "edit.cut", "Cut", "Ctrl+X", "blank", e.cut),
		onSelection(session.EditMenu, "clipboard", "edit.copy", "Copy", "Ctrl+C", "blank", func() { e.copy() }),
		session.Command{ID: "edit.paste", Title: "Paste", Menu: session.EditMenu, Group: "clipboard", Keys: "Ctrl+V", Run: e.paste},
		onSelection(session.EditMenu, "clipboard", "edit.duplicate", "Duplicate", "Ctrl+D", "copy", e.duplicate),
		onSelection(session.EditMenu, "clipboard", "edit.delete", "Delete", "Delete", "trash", func() { e.remove("Delete") }),
		session.Command{ID: "edit.selectAll", Title: "Select all", Menu: session.EditMenu, Group: "select", Keys: "Ctrl+A", Run: e.selectAll},
		onSelection(session.EditMenu, "select", "edit.selectNone", "Select none", "Ctrl+Shift+A", "blank", func() { s.Select() }),
		onSelection(session.EditMenu, "select", "edit.selectParent", "Select parent", "Ctrl+P", "blank", e.selectParents),
		onSelection(session.ObjectMenu, "structure", "object.group", "Group", "Ctrl+G", "group", e.group),
		onSelection(session.ObjectMenu, "structure", "object.ungroup", "Ungroup", "Ctrl+Shift+G", "blank", e.ungroup),
		onSelection(session.ObjectMenu, "marks", "object.hide", "Hide or show", "Ctrl+H", "eye", func() { ToggleHidden(s, s.Selection()) }),
		onSelection(session.ObjectMenu, "marks", "object.lock", "Lock or unlock", "Ctrl+L", "lock", func() { ToggleLocked(s, s.Selection()) }),
	)
	registerSettle(s)
	registerAlign(s)
	registerPivots(s)
}

// ContextCommands are those that a right click on objects offers; an empty ID is a separator.
var ContextCommands = []string{
	"edit.rename", "view.focus", "material.edit", "",
	"edit.cut", "edit.copy", "edit.paste", "edit.duplicate", "edit.delete", "",
	"object.group", "object.ungroup", "object.drop", "object.settle", "arrangement.capture", "",
	"prefab.make", "prefab.edit", "prefab.unpack",
}

type editing struct {
	*session.Session
	// original and copies are the first of the objects that were last duplicated, and what that selected.
	original string
	copies   []string
}

func (e *editing) label(verb string) string { return verb + " " + Describe(e.Place(), e.Selection()) }

func (e *editing) copy() bool {
	text, err := edit.Copy(e.Viewed(), e.State().Place, e.Selection()...)
	if err != nil {
		e.Refuse("Cannot copy", err)
		return false
	}
	fyne.CurrentApp().Clipboard().SetContent(string(text))
	return true
}

func (e *editing) cut() {
	if e.copy() {
		e.remove("Cut")
	}
}

func (e *editing) remove(verb string) {
	e.Apply(edit.New(e.label(verb), edit.Delete(e.State().Place, e.Selection()...)))
}

func (e *editing) paste() {
	op, roots, err := edit.Paste([]byte(fyne.CurrentApp().Clipboard().Content()), e.State().Place, world.Vec3{})
	e.insert("Paste", roots, err, op)
}

// duplicate repeats the offset by which the last copies were moved, while they are still the selection.
func (e *editing) duplicate() {
	place, label := e.Place(), e.label("Duplicate")
	original := place.Objects.Roots(e.Selection()...)[0].ID
	var offset world.Vec3
	if slices.Equal(e.Selection(), e.copies) && place.Objects.Get(e.original) != nil {
		offset = world.Vec3(place.WorldMatrix(original).Col(3).Sub(place.WorldMatrix(e.original).Col(3)).Vec3())
	}
	op, roots, err := edit.Duplicate(e.Viewed(), place.ID, e.Selection()...)
	if e.insert(label, roots, err, op, edit.MoveBy(place.ID, offset, roots...)) {
		e.original, e.copies = original, slices.Clone(e.Selection())
	}
}

func (e *editing) insert(label string, roots []string, err error, ops ...edit.Op) (done bool) {
	if err != nil {
		e.Refuse("Not done: "+label, err)
	} else if done = e.Apply(edit.New(label, ops...)); done {
		e.Select(roots...)
	}
	return done
}

func (e *editing) selectAll() {
	inside := e.View().Inside
	var ids []string
	for o := range e.Place().Objects.Children(inside) {
		if !o.Locked && !o.Hidden && (inside == "" || e.IsInside(o.ID)) {
			ids = append(ids, o.ID)
		}
	}
	e.Select(ids...)
}

func (e *editing) selectParents() {
	ids := slices.Clone(e.Selection())
	for i, o := range e.Selected() {
		if o.Parent != "" {
			ids[i] = o.Parent
		}
	}
	e.Select(ids...)
}

func (e *editing) group() {
	id := world.NewID()
	e.insert(e.label("Group"), []string{id}, nil,
		edit.Group(e.State().Place, id, e.Selection()...), edit.SetPivot(e.State().Place, id, pivotOf(e.Session, e.Selection(), 0)))
}

func (e *editing) ungroup() {
	var children []string
	for _, id := range e.Selection() {
		for child := range e.Place().Objects.Children(id) {
			children = append(children, child.ID)
		}
	}
	if len(children) == 0 {
		e.Notify("Nothing that is selected has children.")
		return
	}
	e.insert(e.label("Ungroup"), children, nil, edit.Ungroup(e.State().Place, e.Selection()...))
}

// ToggleHidden hides objects, or shows them if the last is hidden.
func ToggleHidden(s *session.Session, ids []string) {
	toggle(s, ids, "Hide", "Show", func(o *world.Object) *bool { return &o.Hidden })
}

// ToggleLocked locks objects, or unlocks them if the last is locked.
func ToggleLocked(s *session.Session, ids []string) {
	toggle(s, ids, "Lock", "Unlock", func(o *world.Object) *bool { return &o.Locked })
}

func toggle(s *session.Session, ids []string, verb, opposite string, mark func(*world.Object) *bool) {
	on := !*mark(s.Place().Objects.Get(ids[len(ids)-1]))
	if !on {
		verb = opposite
	}
	s.Apply(Update(s.Place(), ids, fmt.Sprintf("%s %s", verb, Describe(s.Place(), ids)), func(o *world.Object) { *mark(o) = on }))
}

// Update returns the transaction that makes one change to each of some objects.
func Update(place *world.Place, ids []string, label string, change func(*world.Object)) edit.Transaction {
	ops := make([]edit.Op, len(ids))
	for i, id := range ids {
		ops[i] = edit.Update(place.ID, id, change)
	}
	return edit.New(label, ops...)
}
