package tools

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
)

// mostCones is how many NPCs' cones show at once while editing.
const mostCones = 64

// npcTool draws the navigation mesh, and NPCs' cones and paths.
type npcTool struct{ baseTool }

func (*npcTool) lines(c *Controller, lines *guides.Lines) {
	place := c.effective()
	var shown []string
	if c.settings.Navigation {
		c.catalog.Follow(place)
		shown = append(shown, c.catalog.NPCs()...)
	} else {
		for _, id := range c.content.Selection {
			for _, o := range expand.From(place, id) {
				if o.NPC != nil {
					shown = append(shown, o.ID)
				}
			}
		}
	}
	for _, id := range shown[:min(len(shown), mostCones)] {
		matrix := place.WorldMatrix(id)
		lines.Cone(place.Objects.Get(id).NPC, matrix.Col(3).Vec3(), mgl64.RadToDeg(math.Atan2(matrix[8], matrix[10])), 0)
	}
	if c.settings.Navigation && c.content.Survey != nil {
		lines.Survey(c.content.Survey)
	}
}

// playLines returns the cones and paths of the NPCs as they are in play.
func (c *Controller) playLines() (lines guides.Lines) {
	place := c.played.Place(c.content.Scene.Environment().Place)
	for _, npc := range c.content.NPCs {
		lines.Paths(npc.Paths)
		if place == nil {
			continue
		}
		if o := place.Objects.Get(npc.ID); o != nil && o.NPC != nil {
			lines.Cone(o.NPC, npc.Position, npc.Yaw, npc.Awareness)
		}
	}
	return lines
}
