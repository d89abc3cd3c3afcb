package page

import (
	"maps"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/material/exchange"
	"github.com/atelier/atelier/editor/internal/material/gallery"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/surface"
)

// UseKeys is the shortcut for Use recipe.
const UseKeys = "Ctrl+Return"

func (p *Page) toolbar() fyne.CanvasObject {
	commands := map[string]workshop.Command{}
	for _, command := range p.workshop.Commands() {
		commands[command.ID] = command
	}
	tool := func(id, icon string) *widgets.ToolButton {
		command := commands[id]
		button := widgets.NewToolButton(theme.Icon(icon), command.Title, command.Run)
		button.Keys = session.KeysLabel(command.Keys)
		p.followers = append(p.followers, func() { button.SetEnabled(command.Enabled()) })
		return button
	}
	add := tool("add", "add")
	add.SetText("Add node")
	groups := tool("groups", "prefab")
	groups.SetText("Groups")
	solo := tool("solo", "eye")
	p.followers = append(p.followers, func() { solo.SetActive(p.workshop.SoloTap() != workshop.Tap{}) })
	left := widgets.Line(1,
		menuButton("material", "Start from", p.startItems), add, groups, widgets.Divider(), tool("undo", "undo"), tool("redo", "redo"), widgets.Divider(),
		tool("arrange", "align"), tool("fit", "focus"), tool("find", "search"), solo, tool("group", "group"), tool("frame", "outline"), tool("note", "dialogue"),
		widgets.NewToolButton(theme.Icon("keyboard"), "All commands and their keys", p.showCommands), widgets.Divider(),
	)
	use := widgets.NewButton(theme.Icon("check"), "Use recipe", p.Use).With(widgets.Primary)
	use.Keys = session.KeysLabel(UseKeys)
	use.SetTip("Check the recipe and leave the workshop with it")
	right := widgets.Line(6, menuButton("export", "Export", p.exportItems), widgets.NewButton(nil, "Cancel", p.Cancel), use)

	title := widgets.NewLabel(p.request.ID+"  ·  "+p.request.About, theme.Muted)
	return widgets.Inset(4, 6, container.NewBorder(nil, nil, left, right, title))
}

func menuButton(icon, text string, items func() []*fyne.MenuItem) *widgets.ToolButton {
	button := widgets.NewButton(theme.Icon(icon), text, nil).With(widgets.Flat)
	button.OnTapped = func() { widgets.DropMenu(button, items()...) }
	return button
}

func (p *Page) showCommands() {
	var items []widgets.Item
	for _, command := range p.workshop.Commands() {
		items = append(items, widgets.Item{Title: command.Title, Detail: session.KeysLabel(command.Keys), Faded: !command.Enabled(), Tapped: command.Run})
	}
	widgets.ShowSearch(p.session.Window, "Type a command", items)
}

func (p *Page) startItems() []*fyne.MenuItem {
	s := p.session
	start := func(file exchange.File) {
		p.workshop.StartFromView(file.Recipe, file.View)
		p.preview.Suit(p.workshop.Recipe())
		p.workshop.Focus()
	}
	item := func(title string, recipe *surface.Recipe) *fyne.MenuItem {
		return fyne.NewMenuItem(title, func() { start(exchange.File{Recipe: recipe}) })
	}
	var items []*fyne.MenuItem
	if p.ofLook() {
		for _, look := range gallery.Looks() {
			items = append(items, item(look.Title, look.Recipe))
		}
		items = append(items, fyne.NewMenuItemSeparator())
	} else {
		items = append(items, item("Original surface", surface.Original()), fyne.NewMenuItemSeparator())
		for _, starter := range gallery.Starters() {
			items = append(items, item(starter.Title, starter.Recipe))
		}
		items = append(items, fyne.NewMenuItemSeparator(),
			fyne.NewMenuItem("Gallery…", func() { gallery.Show(s, func(e gallery.Entry) { start(exchange.File{Recipe: e.Recipe}) }) }))
	}
	items = append(items, fyne.NewMenuItem("Recipe file…", func() { exchange.ChooseImport(s, start) }))
	if place := (edit.View{Place: p.request.Place}).Of(s.State().Document.World).Place(p.request.Place); place != nil {
		own := fyne.NewMenu("")
		for _, id := range slices.Sorted(maps.Keys(place.SurfaceGraphs)) {
			if place.HasLook(id) != p.ofLook() {
				continue
			}
			own.Items = append(own.Items, fyne.NewMenuItem(id, func() {
				start(exchange.File{Recipe: place.SurfaceGraphs[id], View: s.Document.StoredView(ViewKey(place.ID, id))})
			}))
		}
		if len(own.Items) > 0 {
			items = append(items, &fyne.MenuItem{Label: "This place", ChildMenu: own})
		}
	}
	return items
}

func (p *Page) ofLook() bool { return p.workshop.Recipe().Kind == surface.LookKind }

func (p *Page) exportItems() []*fyne.MenuItem {
	finished := func(export func(*surface.Recipe)) func() {
		return func() {
			if recipe, err := p.workshop.Finish(); err == nil {
				export(recipe)
			}
		}
	}
	return []*fyne.MenuItem{
		{Label: "Texture maps and GLB…", Disabled: p.ofLook(), Action: finished(func(r *surface.Recipe) { exchange.Bake(p.session, p.request.ID, r, p.request.Object) })},
		fyne.NewMenuItem("Recipe file…", finished(func(r *surface.Recipe) {
			if view, err := p.workshop.View(); p.session.Succeeded("Cannot export the recipe", err) {
				exchange.Export(p.session, exchange.File{Name: p.request.ID, Recipe: r, View: view})
			}
		})),
	}
}

// Gestures lists what the pointer does in the workshop, for the shortcut sheet.
var Gestures = []session.Gesture{
	{Input: "Space or right-click", Does: "Add a node"},
	{Input: "Drag a port", Does: "Wire it, or add a node that fits"},
	{Input: "Alt+click a wire", Does: "Disconnect"},
	{Input: "Double-click a wire", Does: "Add a reroute point"},
	{Input: "S, Ctrl+F", Does: "Solo the selected node, find a node"},
	{Input: "Ctrl+G, Tab", Does: "Group the selection, go into or out of a group"},
	{Input: "Middle or right drag", Does: "Pan"},
	{Input: "Click the preview", Does: "Show every node's value there"},
	{Input: "L, F", Does: "Arrange the cards, zoom to fit"},
}
