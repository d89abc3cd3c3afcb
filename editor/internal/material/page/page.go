// Package page covers the editor with the workshop, and joins it to the preview, the files and the autosave.
package page

import (
	"cmp"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/atelier/atelier/editor/internal/material/exchange"
	"github.com/atelier/atelier/editor/internal/material/preview"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/textures"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/surface"
)

// Request says what to edit, and what becomes of it.
type Request struct {
	// Place and ID say where the recipe is, or will be. Recipe is nil to start from the original surface.
	Place, ID string
	Recipe    *surface.Recipe
	// Object is the one that the recipe is for, or nil.
	Object *world.Object
	// About says who uses the recipe.
	About string
	// Groups is the place's groups, and GroupUsers names the other recipes that use one.
	Groups     surface.Groups
	GroupUsers func(group string) []string
	// Snapshot, when set, is a draft to go on with.
	Snapshot []byte

	// Keep gets the draft after each edit, or nil when there is nothing to lose.
	Keep func(snapshot []byte)
	// Use gets the result, and calls taken if it takes it.
	Use    func(result Result, taken func())
	Closed func()
}

// Result is a finished recipe, with what has been renamed on the way to it.
type Result struct {
	Recipe     *surface.Recipe
	Parameters edit.Renames
	// Ports is by group.
	Ports map[string]edit.Renames
}

// Page is an open workshop.
type Page struct {
	widget.BaseWidget
	session  *session.Session
	request  Request
	workshop *workshop.Workshop
	preview  *preview.Preview
	content  fyne.CanvasObject
	image    func(path string) *image.NRGBA
	// library is nil until it has been read.
	library []workshop.LibraryGroup
	// textures is the version of the drawn images that is on show.
	textures int
	// followers bring the toolbar up to date.
	followers []func()
	uncover   func()
}

// ViewKey is where the places of a recipe's cards are remembered.
func ViewKey(place, id string) string { return "workshop/" + place + "/" + id }

// groupViewsKey is where the layouts of a place's groups are remembered. No recipe has such an ID.
func groupViewsKey(place string) string { return ViewKey(place, "@groups") }

// Open shows the workshop. It fails only for a snapshot that cannot be read.
func Open(s *session.Session, request Request) (*Page, error) {
	p := &Page{session: s, request: request}
	p.ExtendBaseWidget(p)
	assets := s.State().Library
	p.textures = assets.TextureVersion()
	p.image = func(path string) *image.NRGBA {
		pixels, _ := assets.Thumbnail(path) // One that cannot be read is white, and is among the world's problems.
		return pixels
	}
	p.preview = preview.New(s, preview.Options{
		Place: request.Place, Object: request.Object, Before: request.Recipe, Image: p.image,
		OnProbe:        func(at *surface.Inputs) { p.workshop.Probe(at) },
		OnShaderErrors: func(byNode map[string]string) { p.workshop.ShowShaderErrors(byNode) },
	})
	if request.Snapshot == nil {
		p.workshop = workshop.New(cmp.Or(request.Recipe, surface.Original()), p.options())
	} else {
		var err error
		if p.workshop, err = workshop.Resume(request.Snapshot, p.options()); err != nil {
			p.preview.Close()
			return nil, err
		}
	}
	p.content = widgets.Backed(theme.Backdrop, widgets.Frame(widgets.Column(0, widgets.Backed(theme.Panel, p.toolbar()), widgets.Gap(0, 1)), p.workshop, nil))
	p.changed()
	p.uncover = s.Cover(p)
	p.workshop.Focus()
	return p, nil
}

func (p *Page) options() workshop.Options {
	s := p.session
	options := workshop.Options{
		Preview: p.preview.Content, OnChange: p.changed, OnEdit: p.keep, OnEscape: p.Cancel,
		Incoming:      new(preview.Incoming(p.request.Object)),
		OnSave:        func() { s.Notify("The draft is kept as you work. Use recipe takes it into the world.") },
		ChooseImage:   func(chosen func(string)) { exchange.ChooseImage(s, chosen) },
		Image:         p.image,
		ChooseTexture: func(current string, chosen func(string)) { textures.Ask(s, current, chosen) },
		Groups:        p.request.Groups, GroupUsers: p.request.GroupUsers, GroupViews: s.Document.StoredView(groupViewsKey(p.request.Place)),
		Library: p.listLibrary,
		SaveGroup: func(title string, recipe *surface.Recipe, view []byte) {
			exchange.SaveToLibrary(s, exchange.File{Name: title, Recipe: recipe, View: view}, func() { p.library = nil })
		},
	}
	if p.request.Recipe != nil {
		options.View = s.Document.StoredView(ViewKey(p.request.Place, p.request.ID))
	}
	return options
}

func (p *Page) listLibrary() []workshop.LibraryGroup {
	if p.library == nil {
		p.library = exchange.LibraryGroups(p.session)
	}
	return p.library
}

// Follow keeps up with the renderer, and with the images that scripts draw.
func (p *Page) Follow() {
	p.preview.OfferRetry()
	if version := p.session.State().Library.TextureVersion(); version != p.textures {
		p.textures = version
		p.workshop.ImagesChanged()
		p.preview.Restage()
	}
}

func (p *Page) changed() {
	p.preview.Show(p.workshop.Recipe(), p.workshop.SelectedTap(), p.workshop.SoloTap())
	for _, follow := range p.followers {
		follow()
	}
}

func (p *Page) keep() {
	if !p.Changed() {
		p.request.Keep(nil)
	} else if snapshot, err := p.workshop.Snapshot(); p.session.Succeeded("Cannot autosave the draft", err) {
		p.request.Keep(snapshot)
	}
}

// Changed reports whether closing would lose edits to the recipe.
func (p *Page) Changed() bool { return p.workshop.Changed() }

// Use hands the recipe over and closes, unless it is refused.
func (p *Page) Use() {
	if recipe, err := p.workshop.Finish(); err == nil {
		result := Result{Recipe: recipe, Parameters: p.workshop.Renames(), Ports: map[string]edit.Renames{}}
		for group, renames := range p.workshop.PortRenames() {
			result.Ports[group] = renames
		}
		p.request.Use(result, func() {
			p.rememberView()
			p.Close()
		})
	}
}

// Cancel closes, after asking if that would lose anything.
func (p *Page) Cancel() { p.Leave(func() {}) }

// Leave is Cancel with something to do afterwards.
func (p *Page) Leave(then func()) {
	p.workshop.Focus()
	leave := func() {
		p.Close()
		then()
	}
	if p.Changed() {
		widgets.Ask(p.session.Window, "Discard this draft?", "Your changes to the recipe will be lost. The world stays as it is.",
			widgets.Action{Title: "Keep editing", Primary: true, Run: p.workshop.Focus}, widgets.Action{Title: "Discard", Danger: true, Run: leave})
		return
	}
	if p.request.Recipe != nil {
		p.rememberView()
	}
	leave()
}

func (p *Page) rememberView() {
	if view, err := p.workshop.View(); err == nil {
		p.session.Document.StoreView(ViewKey(p.request.Place, p.request.ID), view)
	}
	if views, err := p.workshop.GroupViews(); err == nil {
		p.session.Document.StoreView(groupViewsKey(p.request.Place), views)
	}
}

// Close discards the draft without asking.
func (p *Page) Close() {
	p.preview.Close()
	p.uncover()
	p.request.Closed()
}

// TypedKey gets the keys that arrive while nothing has the focus.
func (p *Page) TypedKey(event *fyne.KeyEvent) { p.workshop.TypedKey(event) }

// TypedShortcut implements fyne.Shortcutable.
func (p *Page) TypedShortcut(shortcut fyne.Shortcut) { p.workshop.TypedShortcut(shortcut) }

// CreateRenderer implements fyne.Widget.
func (p *Page) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(p.content) }
