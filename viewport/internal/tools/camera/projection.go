// Package camera holds the viewport's cameras, and the geometry between the screen and the world.
package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
)

// Both match the renderer, so that what can be seen can be picked.
const (
	nearest            = 0.02
	orthographicBehind = 1000
)

// Up is the world's vertical.
var Up = mgl64.Vec3{0, 1, 0}

// Ray is a half line with a direction of length 1.
type Ray struct{ From, Along mgl64.Vec3 }

// At returns the point at a distance.
func (r Ray) At(distance float64) mgl64.Vec3 { return r.From.Add(r.Along.Mul(distance)) }

// Plane returns where the ray meets a plane, if it does so ahead and not at a graze.
func (r Ray) Plane(through, normal mgl64.Vec3) (mgl64.Vec3, bool) {
	slope := r.Along.Dot(normal)
	if math.Abs(slope) < 5e-3 {
		return through, false
	}
	distance := through.Sub(r.From).Dot(normal) / slope
	return r.At(distance), distance > 0
}

// Projection maps between the world and a screen whose Y runs down.
type Projection struct {
	Eye, Right, Up, Forward mgl64.Vec3
	Size                    mgl64.Vec2
	orthographic            bool
	// unit is the metres in one unit of the screen; in perspective, at a depth of one metre.
	unit float64
}

// NewProjection returns the projection of a camera on a screen of some size.
func NewProjection(c presentation.Camera, size mgl64.Vec2) Projection {
	right, up, forward := c.Basis()
	l := Projection{
		Eye: mgl64.Vec3(c.Eye), Right: mgl64.Vec3(right), Up: mgl64.Vec3(up), Forward: mgl64.Vec3(forward),
		Size: size, orthographic: c.Orthographic, unit: 2 * math.Tan(mgl64.DegToRad(c.FOV)/2) / max(size[1], 1),
	}
	if c.Orthographic {
		l.unit *= mgl64.Vec3(c.Target).Sub(l.Eye).Len()
	}
	return l
}

// Middle returns the centre of the screen.
func (l Projection) Middle() mgl64.Vec2 { return l.Size.Mul(0.5) }

// Ray returns the line of sight through a point of the screen.
func (l Projection) Ray(at mgl64.Vec2) Ray {
	at = at.Sub(l.Middle()).Mul(l.unit)
	across := l.Right.Mul(at[0]).Sub(l.Up.Mul(at[1]))
	if l.orthographic {
		return Ray{l.Eye.Add(across).Sub(l.Forward.Mul(orthographicBehind)), l.Forward}
	}
	return Ray{l.Eye, l.Forward.Add(across).Normalize()}
}

// Depth returns how far ahead of the eye a point lies.
func (l Projection) Depth(point mgl64.Vec3) float64 { return point.Sub(l.Eye).Dot(l.Forward) }

// UnitAt returns how many metres one unit of the screen spans at a point.
func (l Projection) UnitAt(point mgl64.Vec3) float64 {
	if l.orthographic {
		return l.unit
	}
	return l.unit * max(l.Depth(point), nearest)
}

// Project returns where a point appears, and whether it is ahead of the eye.
func (l Projection) Project(point mgl64.Vec3) (at mgl64.Vec2, ahead bool) {
	from := point.Sub(l.Eye)
	at = mgl64.Vec2{from.Dot(l.Right), -from.Dot(l.Up)}.Mul(1 / l.UnitAt(point)).Add(l.Middle())
	return at, l.orthographic || l.Depth(point) > nearest
}

// Visible is Project for a point that must also lie on the screen, give or take a margin.
func (l Projection) Visible(point mgl64.Vec3, margin float64) (mgl64.Vec2, bool) {
	at, ahead := l.Project(point)
	return at, ahead && at[0] >= -margin && at[1] >= -margin && at[0] <= l.Size[0]+margin && at[1] <= l.Size[1]+margin
}

// Toward returns the direction from a point to the viewer.
func (l Projection) Toward(point mgl64.Vec3) mgl64.Vec3 {
	if toEye := l.Eye.Sub(point); !l.orthographic && toEye.Len() > 0 {
		return toEye.Normalize()
	}
	return l.Forward.Mul(-1)
}

// Slant returns how a direction at a point appears. One that lies across the view keeps its length.
func (l Projection) Slant(point, direction mgl64.Vec3) mgl64.Vec2 {
	if depth := l.Depth(point); !l.orthographic && depth > nearest {
		direction = direction.Sub(point.Sub(l.Eye).Mul(direction.Dot(l.Forward) / depth))
	}
	return mgl64.Vec2{direction.Dot(l.Right), -direction.Dot(l.Up)}
}
