// Package shadow places the viewpoints that shadows are drawn from, and tracks which parts of their maps are stale.
package shadow

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/frustum"
)

// These match shadow.wgsl.
const (
	MaxCascades = 4
	SunMapSize  = 2048
	LampFaces   = 6
	lampNear    = 0.05
	lampZoom    = 0.96
)

const (
	firstSlice  = 9.0
	sliceGrowth = 3.3
	// A cascade moves in steps of this share of its side, so most camera movement leaves it valid.
	cascadeStep = 1.0 / 8
)

// Cascades appends the sun's viewpoints, finest first. They depend on nothing but their arguments, share
// their axes and depth range, and stop at the first that holds every caster.
func Cascades(cascades []frustum.Viewpoint, camera *frustum.Viewpoint, toSun mgl64.Vec3, casters mesh.Bounds) []frustum.Viewpoint {
	r, u, f := presentation.Camera{Eye: presentation.Vec3(toSun)}.Basis()
	sun := frustum.Viewpoint{Right: mgl64.Vec3(r), Up: mgl64.Vec3(u), Forward: mgl64.Vec3(f), Size: image.Pt(SunMapSize, SunMapSize)}
	axes := mgl64.Mat3FromRows(sun.Right, sun.Up, sun.Forward)
	all := casters.Transformed(axes.Mat4())
	depth := roundUp(all.Size().Z()*1.3 + 1)
	sun.Near, sun.Far = -depth/2, depth/2
	middle := all.Center()
	at := func(x, y, side float64) frustum.Viewpoint {
		sun.HalfWidth, sun.HalfHeight = side/2, side/2
		sun.Eye = axes.Transpose().Mul3x1(mgl64.Vec3{snap(x, side*cascadeStep), snap(y, side*cascadeStep), snap(middle.Z(), depth*cascadeStep)})
		return sun
	}
	whole := sideFor(max(all.Size().X(), all.Size().Y(), 0.1))
	for reach := firstSlice; len(cascades) < MaxCascades; reach *= sliceGrowth {
		center, radius := seenWithin(camera, reach, casters.Center())
		if camera.Perspective && reach < camera.Distance(casters) {
			continue
		}
		side := sideFor(2 * radius)
		if whole <= side*1.5 {
			return append(cascades, at(middle.X(), middle.Y(), whole))
		}
		center = axes.Mul3x1(center)
		cascades = append(cascades, at(center.X(), center.Y(), side))
	}
	return cascades
}

// seenWithin returns a sphere around what the camera sees up to a distance. Its size does not change as the camera turns.
func seenWithin(camera *frustum.Viewpoint, reach float64, subject mgl64.Vec3) (center mgl64.Vec3, radius float64) {
	corner := math.Hypot(camera.HalfWidth, camera.HalfHeight)
	if !camera.Perspective {
		ahead := subject.Sub(camera.Eye).Dot(camera.Forward)
		return camera.Eye.Add(camera.Forward.Mul(ahead)), corner * 1.3 * reach / firstSlice
	}
	// The far corners of a wide view are left to the next cascade.
	ahead := reach * 0.7
	return camera.Eye.Add(camera.Forward.Mul(ahead)), max(ahead*1.05, reach*min(corner, 2)*0.8)
}

func sideFor(span float64) float64 { return roundUp(span * 1.03 / (1 - cascadeStep)) }

// roundUp rounds to one of four sizes in each doubling.
func roundUp(length float64) float64 { return math.Exp2(math.Ceil(math.Log2(length)*4) / 4) }

func snap(value, step float64) float64 { return math.Round(value/step) * step }

// LampFace returns the viewpoint of one of a lamp's faces, which face +X, −X, +Y, −Y, +Z and −Z.
func LampFace(position mgl64.Vec3, reach float64, face, side int) frustum.Viewpoint {
	l := frustum.Viewpoint{
		Eye: position, HalfWidth: 1 / lampZoom, HalfHeight: 1 / lampZoom,
		Perspective: true, Near: lampNear, Far: reach, Size: image.Pt(side, side),
	}
	axis, sign := face/2, float64(1-face%2*2)
	l.Forward[axis], l.Right[(axis+1)%3], l.Up[(axis+2)%3] = sign, -sign, 1
	return l
}

// Map is the state of one layer or tile of a shadow texture. The zero Map holds nothing.
type Map struct {
	Viewpoint frustum.Viewpoint
	// Stale is the part that must be redrawn before the map is used.
	Stale   image.Rectangle
	frustum frustum.Frustum
}

// Aim points the map somewhere, which makes all of it stale unless it pointed there already.
func (m *Map) Aim(l frustum.Viewpoint) {
	if l != m.Viewpoint {
		*m = Map{Viewpoint: l, Stale: l.Picture(), frustum: l.Frustum(l.Picture())}
	}
}

// Invalidate notes that a caster has entered or left a box.
func (m *Map) Invalidate(box mesh.Bounds) {
	if m.Stale != m.Viewpoint.Picture() && m.frustum.Intersects(box) {
		m.Stale = m.Stale.Union(m.Viewpoint.ScreenBounds(box, 2))
	}
}
