// Package material is the editor's work on surfaces: the material dialog, the place's catalog of recipes, and the
// ways into the workshop. It keeps all of that work safe until it is saved or given up.
package material

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/atelier/atelier/editor/internal/material/catalog"
	"github.com/atelier/atelier/editor/internal/material/page"
	"github.com/atelier/atelier/editor/internal/material/pending"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// manager holds the open document's unsaved material work, and whatever shows it.
type manager struct {
	*session.Session
	work pending.Work
	// dialog and page are nil while closed.
	dialog *dialog
	page   *page.Page
}

// LookCommand opens the place's look in the workshop.
const LookCommand = "material.look"

// Mount adds the Material menu and the catalog panel.
func Mount(s *session.Session) {
	m := &manager{Session: s}
	hasSurface := func() bool { return pending.AnySurface(s.Place(), s.Selection()) }
	s.Register(
		session.Command{
			ID: "material.edit", Title: "Material…", Menu: session.MaterialMenu, Keys: "M", Icon: theme.Icon("material"),
			Enabled: hasSurface, Run: func() { m.showDialog(m.selected()) },
		},
		session.Command{
			ID: "material.workshop", Title: "Open visual workshop", Menu: session.MaterialMenu, Keys: "Shift+M", Icon: theme.Icon("brush"),
			Enabled: hasSurface, Run: func() { m.openWorkshop(m.selected(), nil) },
		},
		session.Command{
			ID: LookCommand, Title: "Edit the place's look", Menu: session.MaterialMenu, Icon: theme.Icon("camera"),
			Enabled: func() bool { return s.Place().Atmosphere.Look != nil },
			Run: func() {
				m.openWorkshop(pending.Edit{Place: s.State().Place}.Assigning(s.Place().Atmosphere.Look.Graph), nil)
			},
		},
		session.Command{
			// Fyne gives a shortcut to the focused widget unless a menu has it.
			ID: "material.use", Title: "Use the workshop's recipe", Menu: session.MaterialMenu, Keys: page.UseKeys, Anywhere: true,
			Enabled: func() bool { return m.page != nil }, Run: func() { m.page.Use() },
		},
	)
	s.DescribeGestures("Workshop", page.Gestures...)
	catalog.Mount(s, func(id string) { m.openWorkshop(pending.Edit{Place: s.State().Place}.Assigning(id), nil) })
	s.OnChange(m.changed)
	s.Guard(m.guard)
}

// place returns the committed place that an edit is for, or nil if it has gone.
func (m *manager) place(e pending.Edit) *world.Place {
	return e.PlaceIn(m.State().Document.World)
}

// selected returns the unsaved edit of the selected objects that have a surface.
func (m *manager) selected() pending.Edit {
	return m.work.For(m.State().Place, pending.Surfaces(m.Place(), m.Selection()))
}

func (m *manager) changed(change session.Change) {
	switch {
	case change.Opened:
		m.resume()
	case m.dialog != nil:
		m.dialog.follow(change)
	}
	if m.page != nil {
		m.page.Follow()
	}
}

// resume drops what belonged to the last document, and brings back what a crash left with this one.
func (m *manager) resume() {
	data := m.Document.Draft()
	m.closeDialog()
	if m.page != nil {
		m.page.Close()
	}
	if m.work = (pending.Work{}); data == nil {
		m.keep()
		return
	}
	work, err := pending.ParseWork(data)
	if !m.Succeeded("Cannot bring back the unsaved material work", err) {
		return
	}
	m.work = work
	m.keep()
	if draft := work.Workshop; draft != nil && m.place(draft.For) != nil {
		m.openWorkshop(draft.For, []byte(draft.Snapshot))
	} else if unsaved := work.Unsaved(m.State().Document.World); len(unsaved) > 0 {
		m.showDialog(unsaved[len(unsaved)-1])
	}
}

// keep hands the work to the autosave.
func (m *manager) keep() {
	m.work.Edits = m.work.Unsaved(m.State().Document.World)
	if data, err := m.work.Marshal(); m.Succeeded("Cannot autosave the material", err) {
		m.Document.SetDraft(data)
	}
}

// guard asks before the document is left with material work that is not part of it.
func (m *manager) guard(proceed func()) {
	if m.page != nil {
		m.page.Leave(func() { m.guard(proceed) })
		return
	}
	unsaved := m.work.Unsaved(m.State().Document.World)
	if len(unsaved) == 0 {
		proceed()
		return
	}
	e := unsaved[len(unsaved)-1]
	settle := func() {
		m.closeDialog()
		m.work.Forget(e)
		m.keep()
		m.guard(proceed)
	}
	widgets.Ask(m.Window, "Keep the material?", "The material of "+e.Subject(m.place(e))+" was changed, but not saved.",
		widgets.Action{Title: "Discard", Danger: true, Run: settle}, widgets.Cancel,
		widgets.Action{Title: "Keep", Primary: true, Run: func() { catalog.Commit(m.Session, e, settle) }})
}

// openWorkshop edits the recipe of an edit, or goes on with a snapshot of doing so.
func (m *manager) openWorkshop(e pending.Edit, snapshot []byte) {
	place := m.place(e)
	_, recipe := e.Recipe(place)
	id, _ := e.WithSource(place, cmp.Or(recipe, surface.Original())).Recipe(place)
	keep := func(snapshot []byte) {
		if m.work.Workshop = nil; snapshot != nil {
			m.work.Workshop = &pending.Draft{For: e, Snapshot: string(snapshot)}
		}
		m.keep()
	}
	var err error
	m.page, err = page.Open(m.Session, page.Request{
		Place: e.Place, ID: id, Recipe: recipe, Object: cmp.Or(e.Object(place), pending.User(place, id)), About: describeUsers(e, place), Snapshot: snapshot,
		Keep: keep, Use: func(result page.Result, taken func()) { m.use(e, result, taken) },
		Groups: place.SurfaceGroups, GroupUsers: func(group string) []string {
			return slices.DeleteFunc(pending.GroupUsers(place, group), func(user string) bool { return user == id })
		},
		Closed: func() {
			m.page = nil
			keep(nil)
		},
	})
	m.Succeeded("Cannot reopen the recipe draft", err)
}

// describeUsers says whom an edit to a recipe will reach.
func describeUsers(e pending.Edit, place *world.Place) string {
	own, others := len(e.Targets(place)) > 0, len(e.Others(place))
	switch id, _ := e.Recipe(place); {
	case place.Atmosphere.Look.Is(id):
		return "the place's look"
	case own && others > 0:
		return fmt.Sprintf("for %s, shared with %d more", e.Subject(place), others)
	case own:
		return "for " + e.Subject(place)
	}
	return catalog.UsesText(others)
}

// use takes a recipe from the workshop: to the dialog when it is for objects, and otherwise straight into the catalog.
func (m *manager) use(e pending.Edit, result page.Result, taken func()) {
	place := m.place(e)
	if place == nil {
		m.Notify("The place that this recipe was for has gone. Export the recipe to keep it.")
		return
	}
	if e = e.WithSource(place, result.Recipe).Renaming(place, result.Parameters).RenamingPorts(place, result.Ports); len(e.Targets(place)) == 0 {
		catalog.Commit(m.Session, e, taken)
		return
	}
	m.showDialog(e)
	taken()
}
