// Package catalog is the panel that lists a place's recipes, and what can be done to them.
package catalog

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/material/exchange"
	"github.com/atelier/atelier/editor/internal/material/gallery"
	"github.com/atelier/atelier/editor/internal/material/pending"
	"github.com/atelier/atelier/editor/internal/material/swatch"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/controls"
	"github.com/atelier/atelier/world"
)

const (
	panelID               = "recipes"
	tileWidth, swatchSide = 108, 72
	// labelledActions is how many buttons show their verb beside their icon.
	labelledActions = 2
)

type panel struct {
	*session.Session
	openWorkshop func(id string)
	// chosen is the recipe that the buttons act on.
	chosen string
	// shown is the place that the tiles were last brought up to date with.
	shown *world.Place
	// textures is the version of the drawn images that they show.
	textures int

	tiles                map[string]*swatch.Swatch
	uses                 map[string]int
	grid                 *swatch.Grid
	empty                *fyne.Container
	recipes, nodes, cost *controls.Meter
	followers            []func()
}

// Mount adds the panel and its commands. openWorkshop edits a recipe of the catalog, or a new one for "".
func Mount(s *session.Session, openWorkshop func(id string)) {
	p := &panel{
		Session: s, openWorkshop: openWorkshop,
		recipes: controls.NewMeter("Recipes"), nodes: controls.NewMeter("Nodes"), cost: controls.NewMeter("Cost"),
		empty: widgets.Empty(theme.Icon("material"), "No recipes yet. Add one from the gallery, or make one."),
	}
	p.grid = swatch.NewGrid(swatch.New("", tileWidth, swatchSide, nil).MinSize(), func(index int) { p.choose(slices.Sorted(maps.Keys(p.tiles))[index]) })
	command := func(id, title, icon string, run func()) session.Command {
		return session.Command{ID: "material." + id, Title: title, Menu: session.MaterialMenu, Group: "catalog", Icon: theme.Icon(icon), Run: run}
	}
	s.Register(
		command("catalog", "Recipes of this place", "grid", func() { s.ShowPanel(panelID) }),
		command("new", "New recipe…", "add", func() { openWorkshop("") }),
		command("gallery", "Add from the gallery…", "material", func() { gallery.Show(s, func(e gallery.Entry) { p.add(exchange.File{Name: e.ID, Recipe: e.Recipe}) }) }),
		command("import", "Import a recipe…", "import", func() { exchange.ChooseImport(s, p.add) }),
		command("groups", "Delete a node group of this place…", "trash", p.chooseGroupToDelete),
		command("library", "Delete a node group from my library…", "trash", func() { exchange.ChooseFromLibraryToDelete(s) }),
	)
	s.OnDrop(exchange.Suffix, func(path string) { exchange.Import(s, path, p.add) })

	tools := widgets.Line(1, s.Button("material.new"), s.Button("material.gallery"), s.Button("material.import"), widgets.Divider())
	for i, a := range p.actions() {
		button := widgets.NewToolButton(theme.Icon(a.icon), a.title, a.run)
		if i < labelledActions {
			button.SetText(strings.Fields(a.title)[0])
		}
		p.followers = append(p.followers, func() { button.SetEnabled(a.enabled()) })
		tools.Add(button)
	}
	meters := widgets.Column(8, widgets.Sized(124, 0, p.recipes), p.nodes, p.cost)
	body := container.NewStack(p.grid.View, p.empty)
	content := container.NewBorder(widgets.Inset(3, 4, tools), nil, nil, widgets.Inset(2, 10, meters), body)
	s.AddPanel(session.Panel{ID: panelID, Title: "Recipes", Icon: theme.Icon("material"), Content: widgets.NewNamed("Catalog", content)})
	s.OnChange(func(session.Change) { p.sync() })
}

// place returns the committed place, with the recipes that its prefabs bring. A preview is not part of it yet.
func (p *panel) place() *world.Place {
	if p.World() == p.State().Document.World {
		return p.Place()
	}
	return p.View().Of(p.State().Document.World).Place(p.State().Place)
}

func (p *panel) choose(id string) {
	p.chosen = id
	p.sync()
}

func (p *panel) sync() {
	if !p.PanelShown(panelID) {
		return
	}
	place := p.place()
	if place == nil {
		return
	}
	if textures := p.State().Library.TextureVersion(); place != p.shown || textures != p.textures {
		p.textures = textures
		p.list(place)
	}
	if place.SurfaceGraphs[p.chosen] == nil {
		p.chosen = ""
	}
	for id, tile := range p.tiles {
		note := UsesText(p.uses[id])
		if place.Atmosphere.Look.Is(id) {
			note = "the place's look"
		} else if place.HasLook(id) {
			note = "a look"
		}
		tile.Set(note, id == p.chosen)
	}
	for _, follow := range p.followers {
		follow()
	}
}

func (p *panel) list(place *world.Place) {
	used, limits := place.Usage(), place.Budget.Limits()
	p.recipes.Set(used.Recipes, limits.Recipes)
	p.nodes.Set(used.Nodes, limits.Nodes)
	p.cost.Set(used.Cost, limits.Cost)

	var objects []*swatch.Swatch
	tiles := map[string]*swatch.Swatch{}
	p.shown, p.uses = place, map[string]int{}
	for _, id := range slices.Sorted(maps.Keys(place.SurfaceGraphs)) {
		if tiles[id] = p.tiles[id]; tiles[id] == nil {
			tiles[id] = p.newTile(id)
		}
		recipe := place.SurfaceGraphs[id]
		usage := recipe.Usage()
		tiles[id].Tip = fmt.Sprintf("%s  ·  format %d, %d nodes, cost %d", id, recipe.Format, usage.Nodes, usage.Cost)
		tiles[id].Paint(p.Session, recipe, pending.User(place, id))
		p.uses[id] = len(users(p.State().Document.World, place.ID, id))
		if place.Terrain.Wears(id) {
			p.uses[id]++
		}
		objects = append(objects, tiles[id])
	}
	widgets.SetVisible(p.empty, len(objects) == 0)
	p.tiles = tiles
	p.grid.Set(objects)
}

func (p *panel) newTile(id string) *swatch.Swatch {
	tile := swatch.New(id, tileWidth, swatchSide, func() {
		p.grid.Focus()
		p.choose(id)
	})
	tile.OnDoubleTapped = func() { p.openWorkshop(id) }
	tile.OnMenu = func(at fyne.Position) {
		p.choose(id)
		p.showMenu(at)
	}
	return tile
}

// UsesText says how many objects use a recipe.
func UsesText(count int) string {
	switch count {
	case 0:
		return "unused"
	case 1:
		return "1 object"
	}
	return fmt.Sprintf("%d objects", count)
}
