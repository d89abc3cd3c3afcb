package tools

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/viewport/internal/tools/pick"
	"github.com/atelier/atelier/world"
)

// firm accepts what a thing can rest on, which is neither water nor a plant that the wind moves.
func firm(record *presentation.Object) bool {
	return record.Water == nil && (record.Mesh.Built == nil || record.Mesh.Built.Mesh().Sway() == 0)
}

// SpawnAt returns a place to stand at a point of the screen, facing the way that the camera does. That is on a floor,
// and so below a treetop that is seen there.
func (c *Controller) SpawnAt(at mgl64.Vec2) world.Spawn {
	return world.Spawn{Yaw: gizmo.Snap(c.flight.Goal.Yaw, 1), Position: c.restingPoint(at, c.isFloor)}
}

// SurfaceAt returns where a thing rests that is dropped at a point of the screen. With snapping on, that is on the
// grid, unless the grid's point is off the surface.
func (c *Controller) SurfaceAt(at mgl64.Vec2) world.Vec3 {
	point := c.restingPoint(at, func(pick.Hit) bool { return true })
	if !c.settings.Snap || !c.editable() {
		return point
	}
	step := c.settings.Steps.Move
	reach := min(step, 0.5)
	onGrid, lift := mgl64.Vec3{gizmo.Snap(point[0], step), point[1], gizmo.Snap(point[2], step)}, camera.Up.Mul(reach)
	if _, supported := c.surfaceBelow(mgl64.Vec3(point).Add(lift)); !supported {
		return world.Vec3(onGrid)
	}
	hit, ok := c.surfaceBelow(onGrid.Add(lift))
	if !ok || hit.Distance > 2*reach {
		return point
	}
	return world.Vec3(rounded(hit.Point, gizmo.Fine.Move))
}

// restingPoint is on the first surface that bears, at or below what is seen at a point of the screen. With nothing
// there, it is on the level ground, or else below the camera's target.
func (c *Controller) restingPoint(at mgl64.Vec2, bears func(pick.Hit) bool) world.Vec3 {
	const wallGap = 0.5
	if !c.editable() {
		return world.Vec3{}
	}
	orbit := c.flight.Goal
	ray := camera.NewProjection(orbit.Camera(), c.size).Ray(at)
	point, level := ray.Plane(mgl64.Vec3{}, camera.Up)
	if hit, ok := c.surface(ray, firm); ok {
		if point = hit.Point; hit.Normal[1] < 0.5 {
			point = c.fall(point.Add(hit.Normal.Mul(wallGap)), bears)
		} else if !bears(hit) {
			point = c.fall(point, bears)
		}
	} else if !level || point.Sub(orbit.Target).Len() > 4*orbit.Distance {
		if point = (mgl64.Vec3{orbit.Target[0], 0, orbit.Target[2]}); c.effective().Terrain != nil {
			point[1], _ = c.effective().Terrain.HeightAt(point[0], point[2])
		}
	}
	return world.Vec3(rounded(point, gizmo.Fine.Move))
}

func (c *Controller) surfaceBelow(from mgl64.Vec3) (pick.Hit, bool) {
	return c.surface(camera.Ray{From: from, Along: camera.Up.Mul(-1)}, firm)
}

// fall returns the first surface below a point that bears, or else the lowest that it passed, or else the point.
func (c *Controller) fall(point mgl64.Vec3, bears func(pick.Hit) bool) mgl64.Vec3 {
	const mostLayers, past = 256, 1e-4
	for range mostLayers {
		hit, ok := c.surfaceBelow(point.Sub(camera.Up.Mul(past)))
		if !ok {
			break
		}
		if point = hit.Point; bears(hit) {
			break
		}
	}
	return point
}

// isFloor reports whether a hit is on the terrain, or on something solid that is flat around it.
func (c *Controller) isFloor(hit pick.Hit) bool {
	const reach, tolerance = 0.3, 0.03
	o := c.effective().Objects.Get(hit.Owner)
	switch {
	case o == nil:
		return true
	case o.Body == world.NoBody || o.Body == world.Trigger || o.Shape == world.Sphere || o.Shape == world.Cone || hit.Normal[1] < 0.5:
		return false
	case o.Shape == world.Box || o.Shape == world.Plane || o.Shape == world.Stairs || o.Shape == world.Ramp:
		return true
	}
	for _, aside := range []mgl64.Vec3{{reach, 0, 0}, {-reach, 0, 0}, {0, 0, reach}, {0, 0, -reach}} {
		beside, ok := c.surfaceBelow(hit.Point.Add(aside).Add(camera.Up.Mul(2 * reach)))
		if !ok || math.Abs(beside.Point.Sub(hit.Point).Dot(hit.Normal)) > tolerance {
			return false
		}
	}
	return true
}
