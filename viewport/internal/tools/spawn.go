package tools

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

const spawnHandle handleKind = "spawn"

// spawnTool is the pin that moves the spawn, and the arrow that turns it.
type spawnTool struct{ baseTool }

func (*spawnTool) handles(c *Controller, view camera.Projection, handles []handle) []handle {
	const arrow, shortest = 44, 17
	place := c.effective()
	feet := mgl64.Vec3(place.Spawn.Position)
	if place.Terrain != nil {
		if ground, inside := place.Terrain.HeightAt(feet[0], feet[2]); inside {
			feet[1] = max(feet[1], ground)
		}
	}
	at, visible := view.Visible(feet, guides.SpawnHeight)
	if !visible || !c.settings.Guides || c.content.Playing {
		return handles
	}
	respawn := func(label string, change func(*world.Spawn)) edit.Transaction {
		return edit.New(label, edit.UpdatePlace(place.ID, func(p *world.Place) { change(&p.Spawn) }))
	}
	if tip := view.Slant(feet, projection.Heading(place.Spawn.Yaw, 0)); tip.Len() > 0.05 {
		key, yaw := handleKey{kind: spawnHandle, index: 1}, place.Spawn.Yaw
		turn := func() (edit.Transaction, string) {
			if point, ok := view.Ray(c.pointer.At).Plane(feet, camera.Up); ok {
				yaw = gizmo.Snap(mgl64.RadToDeg(math.Atan2(feet[0]-point[0], feet[2]-point[2])), max(c.steps().Turn, 1))
			}
			to := yaw
			return respawn("Turn the spawn", func(s *world.Spawn) { s.Yaw = to }), fmt.Sprintf("%.0f°", to)
		}
		handles = append(handles, handle{
			key: key, Figure: overlay.Figure{At: at, Shapes: guides.Heading(tip.Mul(max(arrow, shortest/tip.Len())))}, tip: "Drag to turn the spawn",
			drag: func(mgl64.Vec2) drag { return &editDrag{Controller: c, held: key, propose: turn} },
		})
	}
	key := handleKey{kind: spawnHandle}
	return append(handles, handle{
		key: key, Figure: overlay.Figure{At: at, Shapes: guides.Spawn()}, tip: "Spawn: drag to move",
		click: func() { c.choose("") },
		drag: func(from mgl64.Vec2) drag {
			slide := c.slider(mesh.Bounds{Min: feet, Max: feet}, from, func(record *presentation.Object) bool { return record.Water == nil })
			return &editDrag{Controller: c, held: key, propose: func() (edit.Transaction, string) {
				offset := slide()
				return respawn("Move the spawn", func(s *world.Spawn) { s.Position = world.Vec3(rounded(feet.Add(offset), gizmo.Fine.Move)) }), offsetCaption(offset)
			}}
		},
	})
}
