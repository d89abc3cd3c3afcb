// Package material is the editor's work on surfaces: the material dialog, the place's catalog of recipes, and the
// ways into the workshop. It keeps all of that work safe until it is saved or given up.
package material

import (
	"cmp"
	"fmt"

	"github.com/atelier/atelier/editor/internal/material/catalog"
	"github.com/atelier/atelier/editor/internal/material/page"
	"github.com/atelier/atelier/editor/internal/material/pending"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// studio holds the open document's unsaved material work, and whatever shows it.
type studio struct {
	*session.Session
	work pending.Work
	// dialog and page are nil while closed.
	dialog *dialog
	page   *page.Page
}

// Mount adds the Material menu and the catalog panel.
func Mount(s *session.Session) {
	st := &studio{Session: s}
	dressable := func() bool { return pending.AnySurface(s.Place(), s.Selection()) }
	s.Register(
		session.Command{
			ID: "material.edit", Title: "Material…", Menu: session.MaterialMenu, Keys: "M", Icon: theme.Icon("material"),
			Enabled: dressable, Run: func() { st.showDialog(st.selected()) },
		},
		session.Command{
			ID: "material.workshop", Title: "Open visual workshop", Menu: session.MaterialMenu, Keys: "Shift+M", Icon: theme.Icon("brush"),
			Enabled: dressable, Run: func() { st.openWorkshop(st.selected(), nil) },
		},
		session.Command{
			// Fyne gives a shortcut to the focused widget unless a menu has it.
			ID: "material.use", Title: "Use the workshop's recipe", Menu: session.MaterialMenu, Keys: page.UseKeys, Anywhere: true,
			Enabled: func() bool { return st.page != nil }, Run: func() { st.page.Use() },
		},
	)
	s.DescribeGestures("Workshop", page.Gestures...)
	catalog.Mount(s, func(id string) { st.openWorkshop(pending.Edit{Place: s.State().Place}.Wearing(id), nil) })
	s.OnChange(st.changed)
	s.Guard(st.guard)
}

// place returns the committed place that an edit is for, or nil if it has gone.
func (st *studio) place(e pending.Edit) *world.Place {
	return st.State().Document.World.Place(e.Place)
}

// selected returns the unsaved edit of the selected objects that have a surface.
func (st *studio) selected() pending.Edit {
	return st.work.For(st.State().Place, pending.Surfaces(st.Place(), st.Selection()))
}

func (st *studio) changed(change session.Change) {
	switch {
	case change.Opened:
		st.resume()
	case st.dialog != nil:
		st.dialog.follow(change)
	}
}

// resume drops what belonged to the last document, and brings back what a crash left with this one.
func (st *studio) resume() {
	data := st.Document.Draft()
	st.closeDialog()
	if st.page != nil {
		st.page.Close()
	}
	if st.work = (pending.Work{}); data == nil {
		st.keep()
		return
	}
	work, err := pending.ParseWork(data)
	if !st.Succeeded("Cannot bring back the unsaved material work", err) {
		return
	}
	st.work = work
	st.keep()
	if draft := work.Workshop; draft != nil && st.place(draft.For) != nil {
		st.openWorkshop(draft.For, []byte(draft.Snapshot))
	} else if unsaved := work.Unsaved(st.State().Document.World); len(unsaved) > 0 {
		st.showDialog(unsaved[len(unsaved)-1])
	}
}

// keep hands the work to the autosave.
func (st *studio) keep() {
	st.work.Edits = st.work.Unsaved(st.State().Document.World)
	if data, err := st.work.Marshal(); st.Succeeded("Cannot autosave the material", err) {
		st.Document.SetDraft(data)
	}
}

// guard asks before the document is left with material work that is not part of it.
func (st *studio) guard(proceed func()) {
	if st.page != nil {
		st.page.Leave(func() { st.guard(proceed) })
		return
	}
	unsaved := st.work.Unsaved(st.State().Document.World)
	if len(unsaved) == 0 {
		proceed()
		return
	}
	e := unsaved[len(unsaved)-1]
	settle := func() {
		st.closeDialog()
		st.work.Forget(e)
		st.keep()
		st.guard(proceed)
	}
	widgets.Ask(st.Window, "Keep the material?", "The material of "+e.Subject(st.place(e))+" was changed, but not saved.",
		widgets.Action{Title: "Discard", Danger: true, Run: settle}, widgets.Cancel,
		widgets.Action{Title: "Keep", Primary: true, Run: func() {
			if st.Apply(e.Transaction(st.place(e))) {
				settle()
			}
		}})
}

// openWorkshop edits the recipe of an edit, or goes on with a snapshot of doing so.
func (st *studio) openWorkshop(e pending.Edit, snapshot []byte) {
	place := st.place(e)
	_, recipe := e.Recipe(place)
	id, _ := e.WithSource(place, cmp.Or(recipe, surface.Original())).Recipe(place)
	keep := func(snapshot []byte) {
		if st.work.Workshop = nil; snapshot != nil {
			st.work.Workshop = &pending.Draft{For: e, Snapshot: string(snapshot)}
		}
		st.keep()
	}
	var err error
	st.page, err = page.Open(st.Session, page.Request{
		Place: e.Place, ID: id, Recipe: recipe, Object: cmp.Or(e.Object(place), pending.Wearer(place, id)), About: wearers(e, place), Snapshot: snapshot,
		Keep: keep, Use: func(r *surface.Recipe, taken func()) { st.use(e, r, taken) },
		Closed: func() {
			st.page = nil
			keep(nil)
		},
	})
	st.Succeeded("Cannot reopen the recipe draft", err)
}

// wearers says whom an edit to a recipe will reach.
func wearers(e pending.Edit, place *world.Place) string {
	own, others := len(e.Targets(place)) > 0, len(e.Others(place))
	switch {
	case own && others > 0:
		return fmt.Sprintf("for %s, shared with %d more", e.Subject(place), others)
	case own:
		return "for " + e.Subject(place)
	}
	return catalog.UsesText(others)
}

// use takes a recipe from the workshop: to the dialog when it is for objects, and otherwise straight into the catalog.
func (st *studio) use(e pending.Edit, recipe *surface.Recipe, taken func()) {
	place := st.place(e)
	if place == nil {
		st.Notify("The place that this recipe was for has gone. Export the recipe to keep it.")
		return
	}
	if e = e.WithSource(place, recipe); len(e.Targets(place)) == 0 {
		catalog.Commit(st.Session, e, taken)
		return
	}
	st.showDialog(e)
	taken()
}
