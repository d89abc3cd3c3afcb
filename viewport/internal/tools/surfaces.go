package tools

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/gizmo"
	"github.com/atelier/atelier/viewport/internal/tools/guides"
	"github.com/atelier/atelier/viewport/internal/tools/pick"
)

func anything(*presentation.Object) bool { return true }

func (c *Controller) picker() *pick.Index {
	c.index.Follow(c.content.Scene, c.content.Assets)
	return &c.index
}

// surface returns the first thing that a ray meets: the terrain, or a record that accept lets through.
func (c *Controller) surface(ray camera.Ray, accept func(*presentation.Object) bool) (pick.Hit, bool) {
	hit, found := c.picker().Cast(ray, math.Inf(1), accept)
	if !found {
		hit.Distance = math.Inf(1)
	}
	if ground, ok := pick.Ground(c.effective().Terrain, ray, hit.Distance); ok {
		return ground, true
	}
	return hit, found
}

// unselected accepts what the selection can stand on.
func (c *Controller) unselected(record *presentation.Object) bool {
	return !c.isSelected(record.Owner) && firm(record)
}

// bounds returns the box around what some objects draw, or else around their origins.
func (c *Controller) bounds(ids []string) (whole mesh.Bounds, drawn bool) {
	for _, id := range ids {
		if box, ok := c.picker().Bounds(id); ok && drawn {
			whole = whole.Union(box)
		} else if ok {
			whole, drawn = box, true
		}
	}
	for i := 0; i < len(ids) && !drawn; i++ {
		origin := guides.Origin(c.content.Place, ids[i])
		if box := (mesh.Bounds{Min: origin, Max: origin}); i > 0 {
			whole = whole.Union(box)
		} else {
			whole = box
		}
	}
	return whole, drawn
}

func rounded(v mgl64.Vec3, step float64) mgl64.Vec3 {
	return mgl64.Vec3{gizmo.Snap(v[0], step), gizmo.Snap(v[1], step), gizmo.Snap(v[2], step)}
}

// slider returns a function that carries a box over the surfaces under the pointer, and gives its offset.
// Over the void the box keeps its height.
func (c *Controller) slider(box mesh.Bounds, from mgl64.Vec2, accept func(*presentation.Object) bool) func() mgl64.Vec3 {
	view, half := c.view(), box.Size().Mul(0.5)
	foot := box.Center().Sub(camera.Up.Mul(half[1]))
	footAt, _ := view.Project(foot)
	var offset mgl64.Vec3
	return func() mgl64.Vec3 {
		ray := view.Ray(footAt.Add(c.pointer.At.Sub(from)))
		if hit, ok := c.surface(ray, accept); ok && hit.Normal[1] > 0.5 {
			offset = hit.Point.Sub(foot)
		} else if ok {
			// Against a wall or a ceiling, the box touches with its nearest side.
			n := hit.Normal
			depth := math.Abs(n[0])*half[0] + math.Abs(n[1])*half[1] + math.Abs(n[2])*half[2]
			offset = hit.Point.Add(n.Mul(depth)).Sub(foot)
			offset[1] += half[1] * min(n[1], 0)
		} else if point, ok := ray.Plane(foot, camera.Up); ok {
			offset = point.Sub(foot)
		}
		step := c.steps().Move
		return mgl64.Vec3{gizmo.Snap(offset[0], step), gizmo.Snap(offset[1], gizmo.Fine.Move), gizmo.Snap(offset[2], step)}
	}
}

// dropDistance returns how far a box must rise, or fall if negative, to rest on the highest surface below its middle height.
// One that is buried in the terrain comes up.
func (c *Controller) dropDistance(box mesh.Bounds) (rise float64, found bool) {
	middle, size := box.Center(), box.Size()
	rise = math.Inf(-1)
	for sample := range 9 {
		from := middle.Add(mgl64.Vec3{float64(sample%3-1) * 0.45 * size[0], 0, float64(sample/3-1) * 0.45 * size[2]})
		if hit, ok := c.picker().Cast(camera.Ray{From: from, Along: camera.Up.Mul(-1)}, math.Inf(1), c.unselected); ok {
			rise, found = max(rise, hit.Point[1]-box.Min[1]), true
		}
		if terrain := c.effective().Terrain; terrain != nil {
			if height, inside := terrain.HeightAt(from[0], from[2]); inside {
				rise, found = max(rise, height-box.Min[1]), true
			}
		}
	}
	return gizmo.Snap(rise, 1e-6), found
}
