package simulation

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/world"
)

// Adopt switches to an edited world between two ticks, and keeps all of the play that still fits. A prop
// that the edit moved or reshaped starts again as authored; an edit of looks alone changes no state.
func (s *Simulation) Adopt(next *Content) error {
	if err := s.whole(); err != nil {
		return err
	}
	old, oldStage := s.content, s.stage
	s.content = next
	s.dropOutdated(old)
	place := next.World.Place(s.play.Place)
	if place == nil {
		s.endTalk()
		s.enter(next.World.StartPlace())
		s.respawn()
		return nil
	}
	s.mount(compile(next, place))
	s.dropLostSupports()
	if s.stage.entitiesHash != oldStage.entitiesHash || reshaped(oldStage.place, place) {
		s.play.Contacts = nil
		s.wakeAll()
	}
	s.keepRiders(oldStage)
	s.keepAboveTerrain()
	if !s.talkFits() {
		s.endTalk()
	}
	return nil
}

// dropOutdated forgets what the new world lacks, and the state of what it has authored differently.
func (s *Simulation) dropOutdated(old *Content) {
	gone := func(id string) bool { return s.content.pickups[id] == nil }
	s.play.Inventory, s.play.Taken = slices.DeleteFunc(s.play.Inventory, gone), slices.DeleteFunc(s.play.Taken, gone)
	s.play.Doors = slices.DeleteFunc(s.play.Doors, func(d checkpoint.Door) bool {
		return !s.content.hasDoor(d.DoorState) || s.content.object(d.Place, d.Object).Door.Open != old.object(d.Place, d.Object).Door.Open
	})
	s.play.Visits = slices.DeleteFunc(s.play.Visits, func(v checkpoint.Visit) bool { return s.content.World.Place(v.Place) == nil })
	for i := range s.play.Visits {
		visit := &s.play.Visits[i]
		before, after := old.World.Place(visit.Place), s.content.World.Place(visit.Place)
		visit.Props = slices.DeleteFunc(visit.Props, func(p checkpoint.Prop) bool {
			o := after.Objects.Get(p.ID)
			return o == nil || !isProp(o) || !sameSolid(before.Objects.Get(p.ID), o) || before.WorldMatrix(p.ID) != after.WorldMatrix(p.ID)
		})
	}
}

func sameSolid(a, b *world.Object) bool {
	return a != nil && b != nil && a.Shape == b.Shape && a.Model == b.Model && a.Collider == b.Collider && a.Body == b.Body &&
		a.Parent == b.Parent && a.Position == b.Position && a.Rotation == b.Rotation && a.Scale == b.Scale &&
		slices.EqualFunc(a.Variants, b.Variants, func(v, w world.Variant) bool { return v.Flag == w.Flag && v.Unless == w.Unless && v.Absent == w.Absent }) &&
		fields.Equal(a.Route, b.Route) && fields.Equal(a.Door, b.Door)
}

// reshaped reports whether an edit may have moved something solid.
func reshaped(before, after *world.Place) bool {
	for o := range after.Objects.All() {
		if was := before.Objects.Get(o.ID); was != nil && !sameSolid(was, o) {
			return true
		}
	}
	if before.Terrain == nil || after.Terrain == nil {
		return before.Terrain != after.Terrain
	}
	return before.Terrain.Size != after.Terrain.Size || !slices.EqualFunc(before.Terrain.Heights, after.Terrain.Heights, slices.Equal)
}

func (s *Simulation) dropLostSupports() {
	if !s.canSupport(s.play.Traveler.Support) {
		s.play.Traveler.Support = ""
	}
	for i := range s.visit.Props {
		if prop := &s.visit.Props[i]; !s.canSupport(prop.Support) {
			prop.Support = ""
		}
	}
}

// keepRiders takes riders along with a platform that an edit to its route has put somewhere else.
func (s *Simulation) keepRiders(old *stage) {
	for _, e := range s.stage.machines {
		if was := old.byID[e.id]; was != nil && was.matrix == e.matrix && was.offset != e.offset {
			e.before, s.posed = was.offset, append(s.posed, e)
		}
	}
	s.carryRiders()
}

// keepAboveTerrain lifts a traveler whom a terrain edit has buried.
func (s *Simulation) keepAboveTerrain() {
	traveler := &s.play.Traveler
	if terrain := s.stage.place.Terrain; terrain != nil {
		if height, inside := terrain.HeightAt(traveler.Position[0], traveler.Position[2]); inside && height > traveler.Position[1]+highestLip {
			traveler.Position = mgl64.Vec3{traveler.Position[0], height, traveler.Position[2]}
		}
	}
}
