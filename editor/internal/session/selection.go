package session

import (
	"slices"

	"github.com/atelier/atelier/world"
)

type selection struct {
	ids     []string
	members map[string]bool
}

// set replaces the selection, and reports whether that changed it.
func (s *selection) set(ids []string) bool {
	if slices.Equal(ids, s.ids) {
		return false
	}
	s.ids, s.members = nil, make(map[string]bool, len(ids))
	for _, id := range ids {
		if !s.members[id] {
			s.ids, s.members[id] = append(s.ids, id), true
		}
	}
	return true
}

// prune drops the objects that an edit removed, at the cost of what the edit changed.
func (s *selection) prune(before, after *world.Place) bool {
	removed := func(c world.ObjectChange) bool { return c.After == nil && s.members[c.ID] }
	if len(s.ids) == 0 || !slices.ContainsFunc(world.Diff(before, after).Objects, removed) {
		return false
	}
	return s.set(existing(after, s.ids))
}

func existing(place *world.Place, ids []string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return place == nil || place.Objects.Get(id) == nil })
}

// Selection returns the IDs of the selected objects, the active one last. The caller must not change it.
func (s *Session) Selection() []string { return s.selection.ids }

// IsSelected reports whether an object is selected.
func (s *Session) IsSelected(id string) bool { return s.selection.members[id] }

// HasSelection reports whether anything is selected.
func (s *Session) HasSelection() bool { return len(s.selection.ids) > 0 }

// Selected returns the selected objects, the active one last.
func (s *Session) Selected() []*world.Object {
	place := s.Place()
	objects := make([]*world.Object, len(s.selection.ids))
	for i, id := range s.selection.ids {
		objects[i] = place.Objects.Get(id)
	}
	return objects
}

// Select replaces the selection.
func (s *Session) Select(ids ...string) {
	s.Sync()
	if slices.Equal(ids, s.selection.ids) {
		return
	}
	// A half-typed value belongs to the objects it was typed for.
	s.FinishTyping()
	ids, view := s.reach(ids)
	change := s.setView(view)
	if change.Selection = s.selection.set(existing(s.Place(), ids)) || change.Selection; change.Selection || change.World {
		s.publish(change)
	}
}

// Toggle adds an object to the selection, or takes it out.
func (s *Session) Toggle(id string) {
	others := slices.DeleteFunc(slices.Clone(s.selection.ids), func(each string) bool { return each == id })
	if !s.IsSelected(id) {
		others = append(others, id)
	}
	s.Select(others...)
}

// Reveal goes to a place, selects an object there and brings it into view.
func (s *Session) Reveal(place, id string) {
	s.Document.ShowPlace(place)
	s.Select(id)
	s.Run("view.focus")
}
