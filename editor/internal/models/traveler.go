package models

import (
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// UpdateTraveler changes the traveler's fields, starting from the standard ones in a world that has none of its own.
func UpdateTraveler(change func(*world.Traveler)) edit.Op {
	return edit.UpdateWorld(func(w *world.World) {
		w.Traveler = new(*w.Measures())
		change(w.Traveler)
	})
}

// SetTraveler makes a model the traveler's.
func SetTraveler(s *session.Session, model world.AssetPath) {
	s.Apply(edit.New("Change the traveler's model", UpdateTraveler(func(t *world.Traveler) { t.Model = model })))
}
