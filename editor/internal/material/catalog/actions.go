package catalog

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/material/exchange"
	"github.com/atelier/atelier/editor/internal/material/page"
	"github.com/atelier/atelier/editor/internal/material/pending"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/surface"
)

// action is something done to the chosen recipe.
type action struct {
	title, icon string
	enabled     func() bool
	run         func()
}

func (p *panel) actions() []action {
	chosen := func() bool { return p.chosen != "" }
	recipe := func() *surface.Recipe { return p.place().SurfaceGraphs[p.chosen] }
	isSurface := func() bool { return recipe() != nil && recipe().Kind != surface.LookKind }
	file := func() exchange.File {
		return exchange.File{Name: p.chosen, Recipe: recipe(), View: p.Document.StoredView(page.ViewKey(p.place().ID, p.chosen))}
	}
	return []action{
		{"Edit in the workshop", "brush", chosen, func() { p.openWorkshop(p.chosen) }},
		{"Assign to the selection", "check", func() bool { return isSurface() && pending.AnySurface(p.place(), p.Selection()) }, p.assign},
		{"Select its objects", "select", func() bool { return p.uses[p.chosen] > 0 }, p.selectUsers},
		{"Rename the recipe…", "rename", chosen, p.rename},
		{"Duplicate the recipe", "copy", chosen, func() { p.add(file()) }},
		{"Export a recipe file…", "export", chosen, func() { exchange.Export(p.Session, file()) }},
		{"Export texture maps…", "grid", isSurface, func() { exchange.Bake(p.Session, p.chosen, recipe(), pending.User(p.place(), p.chosen)) }},
		{"Delete the recipe", "trash", chosen, func() {
			p.Apply(edit.New("Delete the recipe "+p.chosen, edit.DeleteRecipe(p.place().ID, p.chosen)))
		}},
	}
}

func (p *panel) showMenu(at fyne.Position) {
	var items []*fyne.MenuItem
	for _, a := range p.actions() {
		items = append(items, &fyne.MenuItem{Label: a.title, Icon: theme.Icon(a.icon), Disabled: !a.enabled(), Action: a.run})
	}
	widgets.ShowMenu(p.Window.Canvas(), at, items)
}

// add puts a recipe in the catalog under a free ID near its name.
func (p *panel) add(file exchange.File) {
	place := p.place()
	e := pending.Edit{Place: place.ID}.Adding(place, file.Name, file.Recipe)
	id, _ := e.Recipe(place)
	Commit(p.Session, e, func() {
		p.Document.StoreView(page.ViewKey(place.ID, id), file.View)
		p.ShowPanel(panelID)
		p.choose(id)
	})
}

func (p *panel) assign() {
	e := pending.Edit{Place: p.place().ID, Objects: pending.Surfaces(p.place(), p.Selection())}.Assigning(p.chosen)
	p.Apply(e.Transaction(p.place()))
}

func (p *panel) selectUsers() { p.Select(users(p.State().Document.World, p.place().ID, p.chosen)...) }

// users lists the objects of a place that name a recipe, and the instances whose prefabs bring it.
func users(w *world.World, place, recipe string) (ids []string) {
	p := w.Place(place)
	for object := range p.Objects.UsingRecipe(recipe) {
		ids = append(ids, object.ID)
	}
	templates := (*world.Templates)(nil).For(w, p)
	for _, prefab := range p.Objects.Named(world.PrefabRef) {
		if templates.Of(prefab).Size.Recipes[recipe] == nil {
			continue
		}
		for instance := range p.Objects.Naming(world.PrefabRef, prefab) {
			if !slices.Contains(instance.Recipes(), recipe) {
				ids = append(ids, instance.ID)
			}
		}
	}
	return ids
}

func (p *panel) rename() {
	place, from := p.place(), p.chosen
	AskID(p.Session, "Rename the recipe", place, from, func(to string) {
		if p.Apply(edit.New("Rename the recipe "+from, edit.RenameRecipe(place.ID, from, to))) {
			p.choose(to)
		}
	})
}

// AskID asks for a free ID in place of a recipe's present one. The places of its cards go along.
func AskID(s *session.Session, title string, place *world.Place, from string, chosen func(to string)) {
	widgets.AskText(s.Window, title, "Up to 48 ASCII letters, digits, _ and -, starting with a letter or _.", from, "Rename", func(to string) error {
		switch to = strings.TrimSpace(to); {
		case to == from:
			return nil
		case !surface.ValidID(to):
			return fmt.Errorf("%q cannot be a recipe's name", to)
		case place.SurfaceGraphs[to] != nil:
			return fmt.Errorf("there is already a recipe %q", to)
		}
		s.Document.StoreView(page.ViewKey(place.ID, to), s.Document.StoredView(page.ViewKey(place.ID, from)))
		chosen(to)
		return nil
	})
}

// ShowUsers lists objects. Choosing one brings it into view.
func ShowUsers(s *session.Session, objects []*world.Object) {
	var items []widgets.Item
	for _, object := range objects {
		items = append(items, widgets.Item{Title: object.Label(), Tapped: func() { s.Reveal(s.State().Place, object.ID) }})
	}
	widgets.ShowSearch(s.Window, "Objects that share the recipe", items)
}

// chooseGroupToDelete lists the place's node groups with the recipes that use them. Only one that none uses can be chosen.
func (p *panel) chooseGroupToDelete() {
	var items []widgets.Item
	place := p.place()
	for _, id := range slices.Sorted(maps.Keys(place.SurfaceGroups)) {
		title, users := cmp.Or(place.SurfaceGroups[id].Title, id), pending.GroupUsers(place, id)
		items = append(items, widgets.Item{Title: title, Detail: cmp.Or(strings.Join(users, ", "), "unused"), Faded: len(users) > 0, Tapped: func() {
			p.Apply(edit.New("Delete the group "+title, edit.DeleteGroup(place.ID, id)))
		}})
	}
	widgets.ShowSearch(p.Window, "The group to delete", items)
}
