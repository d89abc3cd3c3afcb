// Package places adds, removes and switches between a world's places.
package places

import (
	"errors"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// Register adds the commands for places.
func Register(s *session.Session) {
	s.Register(session.Command{
		ID: "place.new", Title: "New place…", Menu: session.EditMenu, Group: "places", Icon: theme.Icon("place"),
		Run: func() {
			AskNew(s, func(id string, create ...edit.Op) {
				if s.Apply(edit.New("Add a place", create...)) {
					s.Document.ShowPlace(id)
				}
			})
		},
	}, session.Command{
		ID: "place.settings", Title: "Place settings", Menu: session.EditMenu, Group: "places", Icon: theme.Icon("sun"),
		Run: func() {
			s.DismissAside()
			s.Select()
		},
	}, session.Command{
		ID: "place.start", Title: "Start the game in this place", Menu: session.EditMenu, Group: "places", Icon: theme.Icon("flag"),
		Enabled: func() bool { return s.World().StartPlace().ID != s.State().Place },
		Run: func() {
			place := s.Place()
			s.Apply(edit.New("Start in "+session.PlaceName(place), edit.UpdateWorld(func(w *world.World) { w.Start = place.ID })))
		},
	}, session.Command{
		ID: "place.delete", Title: "Delete this place", Menu: session.EditMenu, Group: "places", Icon: theme.Icon("trash"),
		Enabled: func() bool { return len(s.World().Places) > 1 },
		Run: func() {
			name := session.PlaceName(s.Place())
			if s.Apply(edit.New("Delete the place "+name, edit.DeletePlace(s.State().Place))) {
				s.Notify("Deleted " + name + ". Undo brings it back.")
			}
		},
	})
}

// AskNew asks for a new place's name. chosen gets its ID and the operation that adds it, as a meadow.
func AskNew(s *session.Session, chosen func(id string, create ...edit.Op)) {
	widgets.AskText(s.Window, "New place", "Name", "", "Create", func(name string) error {
		if name = strings.TrimSpace(name); name == "" {
			return errors.New("give the place a name")
		}
		place := world.NewPlace(edit.FreePlaceID(s.World(), strings.ToLower(name)))
		place.Name, place.Budget, place.Terrain = name, world.Extended, Meadow()
		chosen(place.ID, edit.AddPlace(place))
		return nil
	})
}

// Meadow returns flat terrain with grass on it.
func Meadow() *world.Terrain {
	terrain := fields.Default[world.Terrain]()
	terrain.Foliage = new(fields.Default[world.Foliage]())
	return &terrain
}

// ChooseDestination asks for another place, or a new one. For a new one, chosen gets the operation that adds it.
func ChooseDestination(s *session.Session, chosen func(id string, create ...edit.Op)) {
	var items []widgets.Item
	for _, place := range s.World().Places {
		if place.ID != s.State().Place {
			items = append(items, widgets.Item{Icon: theme.Icon("place"), Title: session.PlaceName(place), Tapped: func() { chosen(place.ID) }})
		}
	}
	items = append(items, widgets.Item{Icon: theme.Icon("add"), Title: "New place…", Tapped: func() { AskNew(s, chosen) }})
	widgets.ShowSearch(s.Window, "Where does the gateway lead?", items)
}

// Switcher returns the drop-down that shows the place being edited, and a button for its settings.
func Switcher(s *session.Session) fyne.CanvasObject {
	choice := widgets.NewChoice(nil, nil)
	choice.Icon = theme.Tint(theme.Icon("place"), theme.Accent)
	choice.Open = func() {
		var items []*fyne.MenuItem
		for _, place := range s.World().Places {
			item := &fyne.MenuItem{Label: session.PlaceName(place), Icon: theme.Icon("blank"), Action: func() { s.Document.ShowPlace(place.ID) }}
			if place.ID == s.State().Place {
				item.Icon = theme.Icon("check")
			}
			items = append(items, item)
		}
		widgets.DropMenu(choice, append(items, s.ContextItems("", "place.new", "place.start", "place.delete")...)...)
	}
	s.OnChange(func(change session.Change) {
		if change.World {
			choice.SetSelected(session.PlaceName(s.Place()))
		}
	})
	return container.NewBorder(nil, nil, nil, s.Button("place.settings"), widgets.NewNamed("Places", choice))
}

// AddFoliage gives a terrain another layer of foliage, which is bare until it is brushed.
func AddFoliage(t *world.Terrain) {
	layer := fields.Default[world.Foliage]()
	decks := layer.Deck.Values()
	layer.Deck, layer.Cleared = world.Deck(decks[len(t.FoliageLayers())%len(decks)]), world.FilledGrid(t.Cells+1, 255)
	if t.Foliage == nil && len(t.MoreFoliage) == 0 {
		t.Foliage = &layer
	} else {
		t.MoreFoliage = append(t.MoreFoliage, layer)
	}
}
