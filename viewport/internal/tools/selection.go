package tools

import (
	"fmt"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/world"
)

func (c *Controller) selectedTrees() []string {
	d := &c.derived
	if d.members == nil {
		d.members = map[string]bool{}
		for _, root := range c.content.Place.Objects.Roots(c.content.Selection...) {
			d.selectedTrees = append(d.selectedTrees, c.subtree(root.ID)...)
		}
		for _, id := range d.selectedTrees {
			d.members[id] = true
		}
	}
	return d.selectedTrees
}

// isSelected reports whether an effective object is selected, or lies below or comes from one that is.
func (c *Controller) isSelected(id string) bool {
	return len(c.selectedTrees()) > 0 && (c.derived.members[id] || c.derived.members[expand.Source(id)])
}

// subtree returns an object and all below it, with the parts of instances.
func (c *Controller) subtree(id string) []string {
	ids := []string{id}
	for i := 0; i < len(ids); i++ {
		objects := c.content.Place.Objects
		if source := objects.Get(expand.Source(ids[i])); source != nil && source.Prefab != "" {
			objects = c.effective().Objects
		}
		for child := range objects.Children(ids[i]) {
			ids = append(ids, child.ID)
		}
	}
	return ids
}

// inherits reports whether an object, or any above it, passes a test.
func (c *Controller) inherits(id string, test func(*world.Object) bool) bool {
	objects := c.holder(id)
	for o := objects.Get(id); o != nil; o = objects.Get(o.Parent) {
		if test(o) {
			return true
		}
	}
	return false
}

func (c *Controller) locked(id string) bool {
	return c.inherits(id, func(o *world.Object) bool { return o.Locked })
}

func (c *Controller) hidden(id string) bool {
	return c.inherits(id, func(o *world.Object) bool { return o.Hidden })
}

// movable returns the IDs of the selected objects that a gizmo acts on: unlocked, and below no other of them.
func (c *Controller) movable() (ids []string) {
	for _, root := range c.content.Place.Objects.Roots(c.content.Selection...) {
		if !c.locked(root.ID) {
			ids = append(ids, root.ID)
		}
	}
	return ids
}

// soleEditable returns the selected object if it is the only one and is not locked. Only then are its parts edited.
func (c *Controller) soleEditable() *world.Object {
	if !c.pickable() || len(c.content.Selection) != 1 || c.locked(c.content.Selection[0]) {
		return nil
	}
	return c.content.Place.Objects.Get(c.content.Selection[0])
}

// describe names some objects for the history.
func (c *Controller) describe(ids []string) string {
	if len(ids) == 1 {
		return c.content.Place.Objects.Get(ids[0]).Label()
	}
	return fmt.Sprintf("%d objects", len(ids))
}
