package tools

import (
	"fmt"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
	"github.com/atelier/atelier/viewport/internal/tools/pick"
	"github.com/atelier/atelier/world"
)

const doubleClickTime = 400 * time.Millisecond

type click struct {
	when time.Time
	at   mgl64.Vec2
	// selected is what the click selected, which the next of a quick series climbs from.
	selected string
}

func (c *Controller) outlined() []string {
	d := &c.derived
	if d.members == nil {
		d.members = map[string]bool{}
		for _, root := range c.content.Place.Objects.Roots(c.content.Selection...) {
			d.outlined = append(d.outlined, c.family(root.ID)...)
		}
		for _, id := range d.outlined {
			d.members[id] = true
		}
	}
	return d.outlined
}

func (c *Controller) isOutlined(id string) bool {
	return len(c.outlined()) > 0 && c.derived.members[id]
}

// family returns an object and all below it.
func (c *Controller) family(id string) []string {
	ids := []string{id}
	for o := range c.content.Place.Objects.Descendants(id) {
		ids = append(ids, o.ID)
	}
	return ids
}

// inherits reports whether an object, or any above it, passes a test.
func (c *Controller) inherits(id string, test func(*world.Object) bool) bool {
	objects := c.content.Place.Objects
	for o := objects.Get(expand.Source(id)); o != nil; o = objects.Get(o.Parent) {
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

// describe names some objects for the history.
func (c *Controller) describe(ids []string) string {
	if len(ids) == 1 {
		return c.content.Place.Objects.Get(ids[0]).Label()
	}
	return fmt.Sprintf("%d objects", len(ids))
}

// ownerAt returns the object at a point of the screen, looking through those that are locked.
func (c *Controller) ownerAt(at mgl64.Vec2) string {
	hit, _ := c.surface(c.lens().Ray(at), func(record *presentation.Object) bool { return !c.locked(record.Owner) })
	return hit.Owner
}

func (c *Controller) clickScene() { c.choose(c.ownerAt(c.pointer.At)) }

// choose selects what was clicked, which may be nothing. Each further click of a quick series climbs to the parent.
func (c *Controller) choose(id string) {
	last, selection := c.lastClick, c.content.Selection
	c.lastClick = click{}
	switch {
	case (c.pointer.Shift || c.pointer.Ctrl) && id == "":
	case (c.pointer.Shift || c.pointer.Ctrl) && slices.Contains(selection, id):
		c.host.Select(slices.DeleteFunc(slices.Clone(selection), func(each string) bool { return each == id })...)
	case c.pointer.Shift || c.pointer.Ctrl:
		c.host.Select(append(slices.Clip(selection), id)...)
	case id == "":
		c.host.Select()
	default:
		again := c.now().Sub(last.when) < doubleClickTime && c.pointer.At.Sub(last.at).Len() <= slop
		if o := c.content.Place.Objects.Get(last.selected); again && o != nil {
			if id = o.ID; o.Parent != "" {
				id = o.Parent
			}
		}
		c.lastClick, c.waypoint, c.derived.hasHandles = click{c.now(), c.pointer.At, id}, 0, false
		c.host.Select(id)
	}
}

// selectForMenu selects what a menu is about to be opened on, unless it is part of the selection.
func (c *Controller) selectForMenu() {
	id := c.ownerAt(c.pointer.At)
	if h := c.handleAt(c.pointer.At); h != nil {
		id = h.key.id
	}
	if id != "" && !c.isOutlined(id) {
		c.host.Select(id)
	}
}

// marquee selects what lies in a rectangle: as well with Shift, and no longer with Ctrl.
type marquee struct {
	*Controller
	from mgl64.Vec2
}

func (c *Controller) beginMarquee(from mgl64.Vec2) gesture { return &marquee{c, from} }

func (*marquee) update()    {}
func (*marquee) cancel()    {}
func (*marquee) busy() bool { return false }

func (m *marquee) end() {
	lens, area, place := m.lens(), pick.Between(m.from, m.pointer.At), m.content.Place
	ids := m.picker().Within(lens, area)
	for _, id := range m.unseen() {
		if at, ahead := lens.Project(guides.Origin(m.effective(), id)); ahead && area.Holds(at) && !m.hidden(id) {
			ids = append(ids, expand.Source(id))
		}
	}
	ids = slices.DeleteFunc(ids, func(id string) bool { return place.Objects.Get(id) == nil || m.locked(id) })
	slices.SortFunc(ids, place.Objects.Compare)
	ids = slices.Compact(ids)
	if m.pointer.Shift || m.pointer.Ctrl {
		inside := make(map[string]bool, len(ids))
		for _, id := range ids {
			inside[id] = true
		}
		kept := slices.DeleteFunc(slices.Clone(m.content.Selection), func(id string) bool { return inside[id] })
		if m.pointer.Ctrl {
			ids = nil
		}
		ids = append(kept, ids...)
	}
	m.host.Select(ids...)
}

// Escape backs out of one thing: the drag, or else the active waypoint. It reports whether there was either.
func (c *Controller) Escape() bool {
	if c.Cancel() {
		return true
	}
	was := c.onWaypoint()
	c.activate(0)
	return was
}
