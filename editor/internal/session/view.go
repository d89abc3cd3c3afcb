package session

import (
	"slices"
	"strings"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// View says which instances show their parts in Place, and which prefab is being edited.
func (s *Session) View() edit.View { return s.view }

// Viewed returns World with Place in it. Operations that copy objects are made from it.
func (s *Session) Viewed() *world.World { return s.viewed }

// Place returns the place being edited, with any preview; nil while there is no document. It holds the parts of the
// open instances as ordinary objects, and the recipes that prefabs bring. Apply and Preview can change those too.
func (s *Session) Place() *world.Place {
	if s.viewed == nil {
		return nil
	}
	return s.viewed.Place(s.view.Place)
}

// Apply commits a transaction on what Place shows. If it is refused, Apply shows why and returns false.
func (s *Session) Apply(t edit.Transaction) bool { return s.ApplyAsStored(s.view.Transaction(t)) }

// ApplyAsStored is Apply for operations on the world as it is stored, which has no parts.
func (s *Session) ApplyAsStored(t edit.Transaction) bool {
	err := s.Document.Apply(t)
	if err != nil {
		s.Document.EndPreview()
		if !s.refuseOverBudget(t) {
			s.Refuse("Not done: "+t.Label, err)
		}
	}
	s.Sync()
	return err == nil
}

// Preview shows a transaction until the next one, or until the preview is ended.
func (s *Session) Preview(t edit.Transaction) error { return s.Document.Preview(s.view.Transaction(t)) }

// followView shows the newest world. The view leaves an instance that has gone.
func (s *Session) followView(otherPlace bool) {
	if otherPlace {
		s.view = edit.View{Place: s.state.Place}
	}
	if s.viewed = s.World(); s.viewed == nil {
		return
	}
	s.viewed = s.view.Of(s.viewed)
	if inside := s.Place().Objects.Get(s.view.Inside); inside == nil || inside.Prefab == "" {
		s.view.Inside = ""
	}
}

// setView switches to another view of the same place, and returns what that changes.
func (s *Session) setView(view edit.View) Change {
	if view.Inside == s.view.Inside && slices.Equal(view.Open, s.view.Open) {
		return Change{}
	}
	before := s.Place()
	s.view = view
	s.followView(false)
	return Change{World: true, Selection: s.selection.prune(before, s.Place())}
}

// SetOpen shows the parts of one of the place's own instances in Place, or stops showing them unless one is in use.
func (s *Session) SetOpen(instance string, open bool) {
	view := s.view
	view.Open = slices.DeleteFunc(slices.Clone(view.Open), func(id string) bool { return id == instance })
	if open {
		view = s.view.Showing(instance + "/")
	}
	if change := s.setView(view.Showing(s.selection.ids...)); change.World {
		s.publish(change)
	}
}

// Enter begins to edit the prefab of an instance, in place. The ID "" ends that.
func (s *Session) Enter(instance string) {
	s.FinishTyping()
	view := s.view.Showing(instance)
	if view.Inside = instance; instance != "" {
		view = view.Showing(instance + "/")
	}
	s.publish(s.setView(view))
}

// IsInside reports whether an object is the instance whose prefab is being edited, or one of its parts.
func (s *Session) IsInside(id string) bool {
	inside := s.view.Inside
	return inside != "" && (id == inside || strings.HasPrefix(id, inside+"/"))
}

// reach returns the IDs by which Place shows some objects, and the view that it needs for that. An object that was
// just added to a prefab has become a part. Choosing anything outside the prefab ends its editing.
func (s *Session) reach(ids []string) ([]string, edit.View) {
	view := s.view.Showing(ids...)
	if view.Inside == "" {
		return ids, view
	}
	ids = slices.Clone(ids)
	for i, id := range ids {
		if part := s.view.Inside + "/" + id; s.Place().Objects.Get(id) == nil && s.Place().Objects.Get(part) != nil {
			ids[i] = part
		} else if !s.IsInside(id) {
			view.Inside = ""
		}
	}
	return ids, view
}
