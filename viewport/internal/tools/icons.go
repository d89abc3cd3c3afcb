package tools

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
)

const iconHandle handleKind = "icon"

// mostIcons is how many icons show at once. They are the nearest ones.
const mostIcons = 128

// iconTool shows an icon for each object that draws nothing, unless it is behind a wall.
type iconTool struct{ baseTool }

// iconObjects lists the objects of the effective place that have an icon.
func (c *Controller) iconObjects() []string {
	if !c.settings.Guides {
		return nil
	}
	c.catalog.Follow(c.effective())
	return c.catalog.Unseen()
}

// inLayout reports whether a scatter or a spline made an object. Copies that are not built yet would fill the view with icons.
func (c *Controller) inLayout(id string) bool {
	source := c.content.Place.Objects.Get(expand.Source(id))
	return source != nil && source.ID != id && (source.Scatter != nil || source.Spline != nil)
}

func (*iconTool) handles(c *Controller, view camera.Projection, handles []handle) []handle {
	// housing is how deep in a lantern its lamp may sit.
	const housing = 0.6
	type candidate struct {
		id     string
		origin mgl64.Vec3
		at     mgl64.Vec2
	}
	var candidates []candidate
	place := c.effective()
	for _, id := range c.iconObjects() {
		if c.inLayout(id) {
			continue
		}
		origin := c.originOf(id)
		if at, visible := view.Visible(origin, 0); visible && !c.hidden(id) && !c.locked(id) {
			candidates = append(candidates, candidate{id, origin, at})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(view.Depth(b.origin), view.Depth(a.origin)) })
	for _, each := range candidates[max(len(candidates)-mostIcons, 0):] {
		ray, selected := view.Ray(each.at), c.isSelected(each.id)
		if hit, ok := c.surface(ray, anything); ok && !selected && hit.Distance < each.origin.Sub(ray.From).Len()-housing {
			continue
		}
		o := place.Objects.Get(each.id)
		handles = append(handles, handle{
			key: handleKey{kind: iconHandle, id: o.ID}, Figure: overlay.Figure{At: each.at, Shapes: guides.Icon(o, selected)}, tip: o.Label(),
			object: o.ID, click: func() { c.choose(o.ID) }, drag: c.beginMarquee,
		})
	}
	return handles
}
