package bodies

import (
	"maps"
	"slices"

	"github.com/atelier/atelier/simulation/physics"
)

// slots numbers the bodies. Jolt's results depend on their IDs, so a restore must repeat them, yet a checkpoint
// cannot list every static body. Those that a place was built with take the slots in order of key, and only what
// has come or gone since is recorded.
type slots struct {
	// Added holds the bodies that came later, and Free the slots that have been given up, in order.
	Added map[string]physics.BodyID `json:"added,omitempty"`
	Free  []int                     `json:"free,omitempty"`
	// Generation keeps a new body from inheriting the contacts of its slot's last one.
	Generation uint8 `json:"generation,omitzero"`

	// end is one past the highest slot that is used or free.
	end int
}

func (s slots) clone() slots {
	s.Added, s.Free = maps.Clone(s.Added), slices.Clone(s.Free)
	return s
}

// numberAll numbers all of a place's bodies, which are in order of key.
func (s *slots) numberAll(bodies []*Body) {
	skipped := map[int]bool{}
	for _, slot := range s.Free {
		skipped[slot], s.end = true, max(s.end, slot+1)
	}
	for _, id := range s.Added {
		skipped[id.Slot()], s.end = true, max(s.end, id.Slot()+1)
	}
	next := 0
	for _, b := range bodies {
		var added bool
		if b.ID, added = s.Added[b.key]; added {
			continue
		}
		for skipped[next] {
			next++
		}
		b.ID = physics.NewBodyID(next, 0)
		next++
	}
	s.end = max(s.end, next)
}

func (s *slots) numberAdded(bodies []*Body) {
	if len(bodies) == 0 {
		return
	}
	if s.Added == nil {
		s.Added = map[string]physics.BodyID{}
	}
	s.Generation++
	for _, b := range bodies {
		slot := s.end
		if len(s.Free) > 0 {
			slot, s.Free = s.Free[0], s.Free[1:]
		} else {
			s.end++
		}
		b.ID = physics.NewBodyID(slot, s.Generation)
		s.Added[b.key] = b.ID
	}
}

func (s *slots) release(b *Body) {
	delete(s.Added, b.key)
	at, _ := slices.BinarySearch(s.Free, b.ID.Slot())
	s.Free = slices.Insert(s.Free, at, b.ID.Slot())
}
