// Package guides shows what a place holds but the picture does not: icons for lamps and the spawn, and lines
// for routes, keys, beams and colliders.
package guides

import (
	"maps"
	"slices"

	"github.com/atelier/atelier/world"
)

// Catalog knows which objects of a place have guides. Its zero value is empty.
type Catalog struct {
	place                          *world.Place
	unseen, linked, triggers, npcs sortedSet
}

// sortedSet is a set of IDs that is sorted when it is read, so that guides keep their order from frame to frame.
type sortedSet struct {
	members map[string]bool
	sorted  []string
}

func (r *sortedSet) set(id string, member bool) {
	switch {
	case member == r.members[id]:
		return
	case !member:
		delete(r.members, id)
	case r.members == nil:
		r.members = map[string]bool{id: true}
	default:
		r.members[id] = true
	}
	r.sorted = nil
}

func (r *sortedSet) ids() []string {
	if r.sorted == nil {
		r.sorted = slices.Sorted(maps.Keys(r.members))
	}
	return r.sorted
}

// Follow brings the catalog up to a place, at the cost of what changed.
func (c *Catalog) Follow(place *world.Place) {
	if place == c.place {
		return
	}
	changes := world.Diff(c.place, place).Objects
	c.place = place
	if place == nil {
		*c = Catalog{}
		return
	}
	for _, change := range changes {
		c.review(change.ID)
		for _, version := range []*world.Object{change.Before, change.After} {
			if version != nil && version.Parent != "" {
				c.review(version.Parent)
			}
		}
	}
}

func (c *Catalog) review(id string) {
	o := c.place.Objects.Get(id)
	c.unseen.set(id, o != nil && !o.Drawn() && (o.Light != nil || o.Cut || !c.hasChildren(id)))
	c.triggers.set(id, o != nil && o.Body == world.Trigger)
	c.npcs.set(id, o != nil && o.NPC != nil)
	c.linked.set(id, o != nil && (o.Route != nil || o.Door != nil && o.Door.Key != ""))
}

func (c *Catalog) hasChildren(id string) bool {
	for range c.place.Objects.Children(id) {
		return true
	}
	return false
}

// Unseen lists the objects that only an icon can show: lamps without a shape, cuts, and empty groups.
func (c *Catalog) Unseen() []string { return c.unseen.ids() }

// Linked lists the objects that have a route, and the doors that have a key.
func (c *Catalog) Linked() []string { return c.linked.ids() }

// NPCs lists the characters.
func (c *Catalog) NPCs() []string { return c.npcs.ids() }

// Triggers lists the objects whose body is a trigger.
func (c *Catalog) Triggers() []string { return c.triggers.ids() }
