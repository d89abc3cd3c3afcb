// Package gizmo is the handles that move, turn and scale things, and what dragging them means.
package gizmo

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/overlay"
)

// Reach is the length of an axis that lies across the view, in units of the screen.
const Reach = 84

// Kind is what a handle does.
type Kind uint8

// The kinds of handle.
const (
	// Arrow moves along its axis, and Plane across it.
	Arrow Kind = iota
	Plane
	// Slider slides over surfaces. Only the caller knows those, so it has no Drag.
	Slider
	// Ring turns about its axis, and ViewRing about the line of sight.
	Ring
	ViewRing
	// AxisScale scales along its axis, and UniformScale along all three.
	AxisScale
	UniformScale
)

// Part names a handle.
type Part struct {
	Kind Kind
	Axis int
}

// Handle is a part and its picture.
type Handle struct {
	Part
	overlay.Figure
}

// Frame is where a gizmo stands. The columns of Axes are perpendicular, and of length 1.
type Frame struct {
	Origin mgl64.Vec3
	Axes   mgl64.Mat3
}

// Gizmo is a frame as it is seen by a camera.
type Gizmo struct {
	Frame
	View camera.Projection
}

func (g Gizmo) centre() mgl64.Vec2 {
	at, _ := g.View.Project(g.Origin)
	return at
}

// arm returns how a direction appears at the gizmo's full reach.
func (g Gizmo) arm(direction mgl64.Vec3) mgl64.Vec2 {
	return g.View.Slant(g.Origin, direction).Mul(Reach)
}

func (g Gizmo) facing(direction mgl64.Vec3) float64 { return direction.Dot(g.View.Toward(g.Origin)) }

func (g Gizmo) handle(kind Kind, axis int, shapes ...overlay.Shape) Handle {
	return Handle{Part{kind, axis}, overlay.Figure{At: g.centre(), Shapes: overlay.Outlined(shapes...)}}
}

// shafts returns a handle for each axis that does not point at the viewer, the farthest first.
func (g Gizmo) shafts(kind Kind, head func(tip, along, across mgl64.Vec2) []mgl64.Vec2) (handles []Handle) {
	const shortest, gap = 22, 13
	axes := []int{0, 1, 2}
	slices.SortFunc(axes, func(a, b int) int { return int(1e6 * (g.facing(g.Axes.Col(a)) - g.facing(g.Axes.Col(b)))) })
	for _, axis := range axes {
		if tip := g.arm(g.Axes.Col(axis)); tip.Len() > shortest {
			along, c := tip.Normalize(), overlay.Axes[axis]
			handles = append(handles, g.handle(kind, axis,
				overlay.Line(c, 2.5, along.Mul(gap), tip.Sub(along.Mul(8))), overlay.Polygon(c, head(tip, along, mgl64.Vec2{-along[1], along[0]})...)))
		}
	}
	return handles
}

// MoveHandles returns the handles that move, back to front.
func (g Gizmo) MoveHandles() (handles []Handle) {
	const near, far, edgeOn = 0.3, 0.52, 0.25
	for axis := range 3 {
		if math.Abs(g.facing(g.Axes.Col(axis))) < edgeOn {
			continue
		}
		u, v := g.arm(g.Axes.Col((axis+1)%3)), g.arm(g.Axes.Col((axis+2)%3))
		corner := func(a, b float64) mgl64.Vec2 { return u.Mul(a).Add(v.Mul(b)) }
		corners, c := []mgl64.Vec2{corner(near, near), corner(far, near), corner(far, far), corner(near, far)}, overlay.Axes[axis]
		handles = append(handles, g.handle(Plane, axis, overlay.Polygon(overlay.Fade(c, 0.45), corners...), overlay.Loop(c, 1.2, corners...)))
	}
	handles = append(handles, g.shafts(Arrow, func(tip, along, across mgl64.Vec2) []mgl64.Vec2 {
		base := tip.Sub(along.Mul(12))
		return []mgl64.Vec2{tip.Add(along.Mul(4)), base.Add(across.Mul(6)), base.Sub(across.Mul(6))}
	})...)
	rim := overlay.Circle(mgl64.Vec2{}, 7)
	return append(handles, g.handle(Slider, 0, overlay.Polygon(overlay.Fade(overlay.White, 0.3), rim...), overlay.Loop(overlay.White, 1.6, rim...)))
}

// RotateHandles returns the handles that turn. Of each ring, only the half that faces the viewer is drawn.
func (g Gizmo) RotateHandles() []Handle {
	const faceOn = 0.97
	handles := []Handle{g.handle(ViewRing, 0, overlay.Loop(overlay.Fade(overlay.White, 0.8), 1.6, overlay.Circle(mgl64.Vec2{}, Reach+14)...))}
	for axis := range 3 {
		_, u, v := g.plane(Part{Ring, axis})
		nearest, half := math.Atan2(g.facing(v), g.facing(u)), math.Pi/2+0.15
		if math.Abs(g.facing(g.Axes.Col(axis))) > faceOn {
			half = math.Pi
		}
		handles = append(handles, g.handle(Ring, axis, overlay.Line(overlay.Axes[axis], 2.8, overlay.Arc(mgl64.Vec2{}, g.arm(u), g.arm(v), nearest-half, nearest+half)...)))
	}
	return handles
}

// plane returns the axis that a part turns about, and two radii: a positive turn takes the first towards the second.
func (g Gizmo) plane(part Part) (axis, u, v mgl64.Vec3) {
	axis, u = g.Axes.Col(part.Axis), g.Axes.Col((part.Axis+1)%3)
	if part.Kind == ViewRing {
		axis, u = g.View.Forward.Mul(-1), g.View.Right
	}
	return axis, u, axis.Cross(u)
}

// ScaleHandles returns the handles that scale, back to front.
func (g Gizmo) ScaleHandles() []Handle {
	square := func(middle, along, across mgl64.Vec2) []mgl64.Vec2 {
		u, v := along.Add(across).Mul(5.5), along.Sub(across).Mul(5.5)
		return []mgl64.Vec2{middle.Add(u), middle.Add(v), middle.Sub(u), middle.Sub(v)}
	}
	handles := g.shafts(AxisScale, func(tip, along, across mgl64.Vec2) []mgl64.Vec2 { return square(tip.Sub(along.Mul(3)), along, across) })
	return append(handles, g.handle(UniformScale, 0, overlay.Polygon(overlay.White, square(mgl64.Vec2{}, mgl64.Vec2{1.2, 0}, mgl64.Vec2{0, 1.2})...)))
}
