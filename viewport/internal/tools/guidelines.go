package tools

import (
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
	"github.com/atelier/atelier/world"
)

// The most of each guide that shows at once. The colliders are the nearest ones.
const (
	mostLinks     = 256
	mostBeams     = 16
	mostColliders = 400
)

// guideLineTool draws routes, the links from doors to keys, the reach of lamps and sounds, and colliders.
type guideLineTool struct{ baseTool }

func (*guideLineTool) lines(c *Controller, lines *guides.Lines) {
	place := c.effective()
	c.catalog.Follow(place)
	links, beams := 0, 0
	for _, id := range c.catalog.Linked() {
		if c.isSelected(id) || c.settings.Guides && links < mostLinks && !c.hidden(id) {
			lines.Links(place, place.Objects.Get(id))
			links++
		}
	}
	for _, id := range c.content.Selection {
		for _, o := range expand.From(place, id) {
			if o.Light != nil && beams < mostBeams {
				lines.Beam(place, o)
				beams++
			}
			if o.Sound != nil && beams < mostBeams {
				lines.Earshot(place, o)
				beams++
			}
		}
	}
	if c.settings.Colliders {
		addColliders(c, place, lines)
	}
}

// addColliders adds the triggers, which may draw nothing to be found by, and then the nearest objects' colliders.
func addColliders(c *Controller, place *world.Place, lines *guides.Lines) {
	add := func(o *world.Object) {
		c.derived.awaitsLines = !lines.Collider(place, o, c.content.Assets) || c.derived.awaitsLines
	}
	c.derived.awaitsLines = false
	triggers := c.catalog.Triggers()
	for _, id := range triggers[:min(len(triggers), mostColliders)] {
		add(place.Objects.Get(id))
	}
	for _, id := range c.picker().Nearest(c.flight.Goal.Target, mostColliders) {
		from := expand.From(place, id)
		for _, o := range from[:min(len(from), mostColliders)] {
			if o.Body != world.Trigger {
				add(o)
			}
		}
	}
}
