package simulation

import (
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
)

// Models supplies a world's models, each with the hash of its files.
type Models interface {
	Model(path string) (*mesh.Model, string, error)
}

// Content is an authored world as the simulation sees it. It never changes, so simulations may share one.
type Content struct {
	World *world.World

	hash    string
	models  Models
	pickups map[string]*world.Object
	// ajar lists the doors that start open.
	ajar []state.Ref
}

// Load reads a world file's content. A checkpoint restores only against the very bytes it was taken with.
func Load(data []byte, models Models) (*Content, error) {
	w, problems := world.Parse("world", data)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	content := &Content{World: w, hash: checkpoint.Hash(data), models: models, pickups: map[string]*world.Object{}}
	for _, place := range w.Places {
		for o := range place.Objects.All() {
			if o.Pickup != nil {
				content.pickups[o.ID] = o
			}
			if o.Door != nil && o.Door.Open {
				content.ajar = append(content.ajar, state.Ref{Place: place.ID, Object: o.ID})
			}
		}
	}
	return content, nil
}

// object returns nil when the place or the object is missing.
func (c *Content) object(place, id string) *world.Object {
	if p := c.World.Place(place); p != nil {
		return p.Objects.Get(id)
	}
	return nil
}

func (c *Content) hasDoor(door state.DoorState) bool {
	o := c.object(door.Place, door.Object)
	return o != nil && o.Door != nil
}

// label is what a player calls an object: its name, else an ID that someone chose, else a plain noun.
func label(o *world.Object, noun string) string {
	const mintedLength = 36
	switch {
	case o.Name != "":
		return o.Name
	case len(o.ID) != mintedLength:
		return o.ID
	}
	return noun
}
