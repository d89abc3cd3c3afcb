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
	"github.com/atelier/atelier/world/surface"
)

func (w *Workshop) canvasHooks() graphview.Hooks {
	return graphview.Hooks{
		Search: w.search, Menu: w.showMenu, Setting: w.editSetting, Field: w.field,
		Name: func() { w.inspector.EditName() },
		Hint: w.status.hint, Key: w.TypedKey, Shortcut: w.TypedShortcut,
		Zoomed: func() {
			w.status.showZoom()
			w.paintThumbnails()
		},
	}
}

func (w *Workshop) search(at geom.Point, loose draft.Loose) {
	on := widgets.CanvasOf(w.view)
	if on == nil {
		return
	}
	prompt := "Add a node"
	if loose != (draft.Loose{}) {
		prompt = "Add a node that fits this wire"
	}
	search.Show(on, w.view.OnWindow(at), search.Request{
		Prompt: prompt, Offers: w.state.Graph().Fitting(loose), Format: w.Recipe().Format,
		Chosen: func(offer draft.Offer) {
			before := len(w.Recipe().Nodes)
			w.state.Create(func(g *draft.Graph) ([]string, error) {
				if loose == (draft.Loose{}) {
					at = g.Vacancy(at, draft.ShapeOf(offer.Node.Op).Size())
				}
				id, err := g.Attach(offer.Node, at, loose)
				if err == nil {
					g.Locate(id)
				}
				return []string{id}, err
			})
			for _, added := range slices.Backward(w.Recipe().Nodes[before:]) {
				w.view.Reveal(added.ID)
			}
			w.Focus()
		},
	})
}

func (w *Workshop) showMenu(at geom.Point) {
	var items []*fyne.MenuItem
	for _, id := range []string{"solo", "rename", "", "cut", "copy", "duplicate", "frame", "", "parameter", "upstream", "", "dissolve", "remove"} {
		if id == "" {
			items = append(items, fyne.NewMenuItemSeparator())
			continue
		}
		command := w.command(id)
		items = append(items, &fyne.MenuItem{Label: command.Title, Disabled: !command.Enabled(), Action: command.Run})
	}
	widgets.ShowMenu(widgets.CanvasOf(w.view), w.view.OnWindow(at), items)
}

func (w *Workshop) selectionButtons() []fyne.CanvasObject {
	var buttons []fyne.CanvasObject
	for _, id := range []string{"duplicate", "frame", "copy", "remove"} {
		buttons = append(buttons, widgets.NewButton(nil, w.command(id).Title, w.command(id).Run))
	}
	return buttons
}

// editSetting answers a click on a setting's row. A ramp needs nothing: the click has brought it up in the inspector.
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
	w.options.ChooseImage(func(path string) {
		w.state.Apply(func(g *draft.Graph) error {
			return g.Update(card, func(n *surface.Node) { n.Path = surface.ImagePath(path) })
		})
	})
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
