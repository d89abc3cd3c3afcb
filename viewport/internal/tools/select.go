package tools

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools/pick"
)

// selectTool takes each press of the primary button that nothing else wants: a click selects, and a drag draws a marquee.
type selectTool struct{ baseTool }

func (*selectTool) press(c *Controller, p press) drag {
	if p.button != Primary {
		return nil
	}
	return c.clickOrDrag(c.clickScene, c.beginMarquee)
}

func (*selectTool) overlay(c *Controller, o *Overlay) {
	if m, is := c.drag.(*marquee); is {
		o.Marquee = new(pick.Between(m.from, c.pointer.At))
	}
}

// ownerAt returns the object at a point of the screen, looking through those that are locked.
func (c *Controller) ownerAt(at mgl64.Vec2) string {
	hit, _ := c.surface(c.view().Ray(at), func(record *presentation.Object) bool { return !c.locked(record.Owner) })
	return hit.Owner
}

// ObjectAt returns the object or prefab's part that is seen at a point of the screen, or "".
func (c *Controller) ObjectAt(at mgl64.Vec2) string {
	if !c.pickable() || !(pick.Rectangle{High: c.size}).Holds(at) {
		return ""
	}
	return c.selectable(c.ownerAt(at))
}

func (c *Controller) clickScene() { c.choose(c.ownerAt(c.pointer.At)) }

// choose selects what was clicked, which may be nothing: first its assembly, and at a further click the part.
func (c *Controller) choose(hit string) {
	selection, adding := c.content.Selection, c.pointer.Shift || c.pointer.Ctrl
	switch id := c.clicked(hit, !adding); {
	case adding && id == "":
	case adding:
		chain := c.assemblies(hit)
		others := slices.DeleteFunc(slices.Clone(selection), func(each string) bool { return slices.Contains(chain, each) })
		if len(others) == len(selection) {
			others = append(others, id)
		}
		c.host.Select(others...)
	case id == "":
		c.host.Select()
	default:
		c.send(reselected{})
		c.host.Select(id)
	}
}

// selectForMenu selects what a menu is about to be opened on, unless it is part of the selection.
func (c *Controller) selectForMenu() {
	id := c.ownerAt(c.pointer.At)
	if h := c.handleAt(c.pointer.At); h != nil {
		id = h.object
	}
	if chosen := c.clicked(id, false); chosen != "" && !c.isSelected(id) {
		c.host.Select(chosen)
	}
}

// marquee selects what lies in a rectangle. Shift adds to the selection, and Ctrl removes from it.
type marquee struct {
	*Controller
	from mgl64.Vec2
}

func (c *Controller) beginMarquee(from mgl64.Vec2) drag { return &marquee{c, from} }

func (*marquee) update()    {}
func (*marquee) cancel()    {}
func (*marquee) busy() bool { return false }

func (m *marquee) end() {
	view, area, place := m.view(), pick.Between(m.from, m.pointer.At), m.content.Place
	ids := m.picker().Within(view, area)
	for _, id := range m.iconObjects() {
		if at, ahead := view.Project(m.originOf(id)); ahead && area.Holds(at) && !m.hidden(id) {
			ids = append(ids, id)
		}
	}
	for i, id := range ids {
		ids[i] = m.enclosed(id)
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
