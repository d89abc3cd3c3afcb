package workshop

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/workshop/internal/graphview"
	"github.com/atelier/atelier/workshop/internal/inspector"
	"github.com/atelier/atelier/workshop/internal/search"
	"github.com/atelier/atelier/workshop/internal/thumbs"
	"github.com/atelier/atelier/world/surface"
)

func (w *Workshop) canvasHooks() graphview.Hooks {
	return graphview.Hooks{
		Search: w.search, Menu: w.showMenu, Setting: w.editSetting, Field: w.field,
		Open: w.openSelected,
		Hint: w.status.hint, Key: w.TypedKey, Shortcut: w.TypedShortcut,
		Zoomed: func() {
			w.status.showZoom()
			w.paintThumbnails()
		},
	}
}

func (w *Workshop) inspectorHooks() inspector.Hooks {
	hooks := inspector.Hooks{Leave: w.Focus, Reveal: w.reveal, ChooseImage: w.chooseImage, Buttons: w.buttons, Sharing: w.sharing, Sample: w.sample}
	if w.options.ChooseTexture != nil {
		hooks.ChooseTexture = func(card string) {
			node, _ := w.state.Graph().Node(card)
			w.options.ChooseTexture(string(node.Path), w.imageSetter(card))
		}
	}
	return hooks
}

// sample returns the values that a result of the open graph takes over a thumbnail's wall.
func (w *Workshop) sample(source string) []float64 {
	flat := w.state.Draft().Flat()
	return thumbs.Sample(thumbs.Job{Graph: flat, Incoming: *w.options.Incoming}, thumbs.Images(flat.Recipe, w.options.Image), source)
}

// openSelected answers a double click.
func (w *Workshop) openSelected() {
	if w.selectedGroup() != "" {
		w.enter()
	} else {
		w.inspector.EditName()
	}
}

func (w *Workshop) search(at geom.Point, loose draft.Loose) {
	prompt := "Add a node"
	if loose != (draft.Loose{}) {
		prompt = "Add a node that fits this wire"
	}
	w.offer(prompt, w.state.Graph().Fitting(w.offers(), loose), at, loose)
}

func (w *Workshop) offer(prompt string, offers []draft.Offer, at geom.Point, loose draft.Loose) {
	on := widgets.CanvasOf(w.view)
	if on == nil {
		return
	}
	attach := func(offer draft.Offer) {
		w.state.Create(func(g *draft.Graph) ([]string, error) {
			id, err := g.Attach(offer, at, loose)
			return []string{id}, err
		})
		w.view.Reveal(w.state.Selection()...)
		w.Focus()
	}
	search.Show(on, w.view.OnWindow(at), search.Request{Prompt: prompt, Offers: offers, Chosen: func(offer draft.Offer) {
		if offer.Fetch != nil {
			offer.Fetch(attach)
		} else {
			attach(offer)
		}
	}})
}

func (w *Workshop) showMenu(at geom.Point) {
	var items []*fyne.MenuItem
	ids := []string{"solo", "rename", "", "cut", "copy", "duplicate", "frame", "group", "", "parameter", "upstream", "", "dissolve", "remove"}
	if w.selectedGroup() != "" {
		ids = slices.Concat([]string{"enter", "ungroup", "unique", "library", ""}, ids)
	}
	for _, id := range ids {
		if id == "" {
			items = append(items, fyne.NewMenuItemSeparator())
			continue
		}
		command := w.command(id)
		items = append(items, &fyne.MenuItem{Label: command.Title, Disabled: !command.Enabled(), Action: command.Run})
	}
	widgets.ShowMenu(widgets.CanvasOf(w.view), w.view.OnWindow(at), items)
}

func (w *Workshop) buttons(ids ...string) []fyne.CanvasObject {
	var buttons []fyne.CanvasObject
	for _, id := range ids {
		if command := w.command(id); command.Enabled() {
			buttons = append(buttons, widgets.NewButton(nil, command.Title, command.Run))
		}
	}
	return buttons
}

// editSetting answers a click on a setting's row. A ramp or a curve needs nothing: the click has brought it up in the inspector.
func (w *Workshop) editSetting(card string, setting surface.Setting, at geom.Point) {
	switch setting.Kind {
	case surface.ChoiceSetting:
		widgets.ShowMenu(widgets.CanvasOf(w.view), w.view.OnWindow(at), inspector.ChoiceMenu(w.state, card, setting))
	case surface.PathSetting:
		// Once this click is over, Fyne would take the keyboard from a dialog that it had opened.
		fyne.Do(func() { w.chooseImage(card) })
	}
}

func (w *Workshop) chooseImage(card string) {
	if w.options.ChooseImage == nil {
		w.state.Refuse(errors.New("images cannot be chosen here"))
		return
	}
	w.options.ChooseImage(w.imageSetter(card))
}

func (w *Workshop) imageSetter(card string) func(path string) {
	return func(path string) {
		w.state.Apply(func(g *draft.Graph) error {
			return g.Update(card, func(n *surface.Node) { n.Path = surface.ImagePath(path) })
		})
	}
}

// field returns the control that lies over a card's value while it is edited there.
func (w *Workshop) field(socket draft.Socket) graphview.Field {
	if w.state.Graph().Value(socket).Type == surface.Vec3 {
		field := inspector.TripleField(w.state, socket)
		return graphview.Field{Control: field, Open: field.Open}
	}
	number := inspector.NumberField(w.state, socket)
	return graphview.Field{Control: number, Scrubber: number, Open: func() { number.Tapped(nil) }}
}
