// Package gizmo is the handles that move, turn and scale things, and what dragging them means.
package gizmo

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/sketch"
)

// Reach is the length of an axis that lies across the view, in units of the screen.
const Reach = 84

// Kind is what a handle does.
type Kind uint8

// The kinds of handle.
const (
	// Arrow moves along its axis, and Square across it.
	Arrow Kind = iota
	Square
	// Puck slides over surfaces. Only the caller knows those, so it has no Drag.
	Puck
	// Ring turns about its axis, and Dial about the line of sight.
	Ring
	Dial
	// Knob scales along its axis, and Core along all three.
	Knob
	Core
)

// Grip names a handle.
type Grip struct {
	Kind Kind
	Axis int
}

// Handle is a grip and its picture.
type Handle struct {
	Grip
	sketch.Figure
}

// Frame is where a gizmo stands. The columns of Axes are perpendicular, and of length 1.
type Frame struct {
	Origin mgl64.Vec3
	Axes   mgl64.Mat3
}

// Gizmo is a frame as it is seen through a lens.
type Gizmo struct {
	Frame
	Lens camera.Lens
}

func (g Gizmo) centre() mgl64.Vec2 {
	at, _ := g.Lens.Project(g.Origin)
	return at
}

// arm returns how a direction appears at the gizmo's full reach.
func (g Gizmo) arm(direction mgl64.Vec3) mgl64.Vec2 {
	return g.Lens.Slant(g.Origin, direction).Mul(Reach)
}

func (g Gizmo) facing(direction mgl64.Vec3) float64 { return direction.Dot(g.Lens.Toward(g.Origin)) }

func (g Gizmo) handle(kind Kind, axis int, shapes ...sketch.Shape) Handle {
	return Handle{Grip{kind, axis}, sketch.Figure{At: g.centre(), Shapes: sketch.Rimmed(shapes...)}}
}

// shafts returns a handle for each axis that does not point at the viewer, the farthest first.
func (g Gizmo) shafts(kind Kind, head func(tip, along, across mgl64.Vec2) []mgl64.Vec2) (handles []Handle) {
	const shortest, gap = 22, 13
	axes := []int{0, 1, 2}
	slices.SortFunc(axes, func(a, b int) int { return int(1e6 * (g.facing(g.Axes.Col(a)) - g.facing(g.Axes.Col(b)))) })
	for _, axis := range axes {
		if tip := g.arm(g.Axes.Col(axis)); tip.Len() > shortest {
			along, c := tip.Normalize(), sketch.Axes[axis]
			handles = append(handles, g.handle(kind, axis,
				sketch.Line(c, 2.5, along.Mul(gap), tip.Sub(along.Mul(8))), sketch.Polygon(c, head(tip, along, mgl64.Vec2{-along[1], along[0]})...)))
		}
	}
	return handles
}

// Movers returns the handles that move, back to front.
func (g Gizmo) Movers() (handles []Handle) {
	const near, far, edgeOn = 0.3, 0.52, 0.25
	for axis := range 3 {
		if math.Abs(g.facing(g.Axes.Col(axis))) < edgeOn {
			continue
		}
		u, v := g.arm(g.Axes.Col((axis+1)%3)), g.arm(g.Axes.Col((axis+2)%3))
		corner := func(a, b float64) mgl64.Vec2 { return u.Mul(a).Add(v.Mul(b)) }
		corners, c := []mgl64.Vec2{corner(near, near), corner(far, near), corner(far, far), corner(near, far)}, sketch.Axes[axis]
		handles = append(handles, g.handle(Square, axis, sketch.Polygon(sketch.Fade(c, 0.45), corners...), sketch.Loop(c, 1.2, corners...)))
	}
	handles = append(handles, g.shafts(Arrow, func(tip, along, across mgl64.Vec2) []mgl64.Vec2 {
		base := tip.Sub(along.Mul(12))
		return []mgl64.Vec2{tip.Add(along.Mul(4)), base.Add(across.Mul(6)), base.Sub(across.Mul(6))}
	})...)
	rim := sketch.Circle(mgl64.Vec2{}, 7)
	return append(handles, g.handle(Puck, 0, sketch.Polygon(sketch.Fade(sketch.White, 0.3), rim...), sketch.Loop(sketch.White, 1.6, rim...)))
}

// Turners returns the handles that turn. Of each ring, only the half that faces the viewer is drawn.
func (g Gizmo) Turners() []Handle {
	const faceOn = 0.97
	handles := []Handle{g.handle(Dial, 0, sketch.Loop(sketch.Fade(sketch.White, 0.8), 1.6, sketch.Circle(mgl64.Vec2{}, Reach+14)...))}
	for axis := range 3 {
		_, u, v := g.plane(Grip{Ring, axis})
		nearest, half := math.Atan2(g.facing(v), g.facing(u)), math.Pi/2+0.15
		if math.Abs(g.facing(g.Axes.Col(axis))) > faceOn {
			half = math.Pi
		}
		handles = append(handles, g.handle(Ring, axis, sketch.Line(sketch.Axes[axis], 2.8, sketch.Arc(mgl64.Vec2{}, g.arm(u), g.arm(v), nearest-half, nearest+half)...)))
	}
	return handles
}

// plane returns the axis that a grip turns about, and two radii: a positive turn takes the first towards the second.
func (g Gizmo) plane(grip Grip) (axis, u, v mgl64.Vec3) {
	axis, u = g.Axes.Col(grip.Axis), g.Axes.Col((grip.Axis+1)%3)
	if grip.Kind == Dial {
		axis, u = g.Lens.Forward.Mul(-1), g.Lens.Right
	}
	return axis, u, axis.Cross(u)
}

// Scalers returns the handles that scale, back to front.
func (g Gizmo) Scalers() []Handle {
	square := func(middle, along, across mgl64.Vec2) []mgl64.Vec2 {
		u, v := along.Add(across).Mul(5.5), along.Sub(across).Mul(5.5)
		return []mgl64.Vec2{middle.Add(u), middle.Add(v), middle.Sub(u), middle.Sub(v)}
	}
	knobs := g.shafts(Knob, func(tip, along, across mgl64.Vec2) []mgl64.Vec2 { return square(tip.Sub(along.Mul(3)), along, across) })
	return append(knobs, g.handle(Core, 0, sketch.Polygon(sketch.White, square(mgl64.Vec2{}, mgl64.Vec2{1.2, 0}, mgl64.Vec2{0, 1.2})...)))
}
