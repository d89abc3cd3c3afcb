// Package frustum is the geometry of viewpoints: where things land in a picture, and what a picture can show.
package frustum

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
)

const (
	perspectiveNear = 0.02
	// An orthographic view also shows what lies behind its eye, as a plan or an elevation should.
	orthographicBehind = 1000
	orthographicBeyond = 4000
)

// Viewpoint is a camera's position, orientation and projection, and the size of its picture. Its depth is reversed: 1 at Near, falling to 0 at
// Far, or at infinity in perspective.
type Viewpoint struct {
	Eye, Right, Up, Forward mgl64.Vec3
	// HalfWidth and HalfHeight are in metres, at a distance of one metre in perspective.
	HalfWidth, HalfHeight float64
	Perspective           bool
	Near, Far             float64
	Size                  image.Point
}

// Of returns the viewpoint of a view's camera.
func Of(view *presentation.View) Viewpoint {
	camera := view.Camera
	right, up, forward := camera.Basis()
	v := Viewpoint{
		Eye: mgl64.Vec3(camera.Eye), Right: mgl64.Vec3(right), Up: mgl64.Vec3(up), Forward: mgl64.Vec3(forward),
		HalfHeight:  math.Tan(mgl64.DegToRad(camera.FOV) / 2),
		Perspective: !camera.Orthographic, Near: perspectiveNear, Size: image.Pt(view.Width, view.Height),
	}
	if camera.Orthographic {
		focus := max(mgl64.Vec3(camera.Target).Sub(v.Eye).Len(), 1e-6)
		v.HalfHeight *= focus
		v.Near, v.Far = -orthographicBehind, focus+orthographicBeyond
	}
	v.HalfWidth = v.HalfHeight * float64(view.Width) / float64(view.Height)
	return v
}

// Matrix takes positions relative to the eye into clip space.
func (v *Viewpoint) Matrix() mgl64.Mat4 {
	x, y := v.Right.Mul(1/v.HalfWidth).Vec4(0), v.Up.Mul(1/v.HalfHeight).Vec4(0)
	if v.Perspective {
		return mgl64.Mat4FromRows(x, y, mgl64.Vec4{0, 0, 0, v.Near}, v.Forward.Vec4(0))
	}
	return mgl64.Mat4FromRows(x, y, v.Forward.Mul(-1).Vec4(v.Far).Mul(1/(v.Far-v.Near)), mgl64.Vec4{0, 0, 0, 1})
}

// Picture is the rectangle of all the pixels.
func (v *Viewpoint) Picture() image.Rectangle { return image.Rectangle{Max: v.Size} }

// PixelSize returns how many metres a pixel spans at a distance.
func (v *Viewpoint) PixelSize(distance float64) float64 {
	if !v.Perspective {
		distance = 1
	}
	return 2 * v.HalfHeight * distance / float64(v.Size.Y)
}

// Distance returns how far the eye is from the nearest point of a box.
func (v *Viewpoint) Distance(box mesh.Bounds) float64 {
	var gap mgl64.Vec3
	for axis := range gap {
		gap[axis] = max(box.Min[axis]-v.Eye[axis], v.Eye[axis]-box.Max[axis], 0)
	}
	return gap.Len()
}

// Frustum is the space that part of a picture shows. Its planes face inwards and are relative to Eye.
type Frustum struct {
	Eye    mgl64.Vec3
	Planes [6]mgl64.Vec4
}

// Frustum returns what a rectangle of the picture shows.
func (v *Viewpoint) Frustum(part image.Rectangle) Frustum {
	x, y, z, w := v.Matrix().Rows()
	across := func(pixel, size int) float64 { return 2*float64(pixel)/float64(size) - 1 }
	f := Frustum{Eye: v.Eye, Planes: [6]mgl64.Vec4{
		x.Sub(w.Mul(across(part.Min.X, v.Size.X))), w.Mul(across(part.Max.X, v.Size.X)).Sub(x),
		y.Add(w.Mul(across(part.Max.Y, v.Size.Y))), w.Mul(-across(part.Min.Y, v.Size.Y)).Sub(y),
		w.Sub(z), z,
	}}
	if v.Perspective {
		f.Planes[5] = mgl64.Vec4{0, 0, 0, 1}
		if v.Far > 0 {
			f.Planes[5] = v.Forward.Mul(-1).Vec4(v.Far)
		}
	}
	for i, plane := range f.Planes {
		if length := plane.Vec3().Len(); length > 0 {
			f.Planes[i] = plane.Mul(1 / length)
		}
	}
	return f
}

// Intersects reports whether any of a box may lie inside.
func (f *Frustum) Intersects(box mesh.Bounds) bool {
	for _, plane := range &f.Planes {
		reach := plane[3]
		for axis := range 3 {
			reach += max(plane[axis]*(box.Min[axis]-f.Eye[axis]), plane[axis]*(box.Max[axis]-f.Eye[axis]))
		}
		if reach < 0 {
			return false
		}
	}
	return true
}

// ScreenBounds returns a rectangle that holds every pixel that a box can touch, and a margin around them.
func (v *Viewpoint) ScreenBounds(box mesh.Bounds, margin int) image.Rectangle {
	matrix := v.Matrix()
	low, high := mgl64.Vec2{2, 2}, mgl64.Vec2{-2, -2}
	for corner := range 8 {
		point := mgl64.Vec3(box.Min)
		for axis := range point {
			if corner>>axis&1 == 1 {
				point[axis] = box.Max[axis]
			}
		}
		clip := matrix.Mul4x1(point.Sub(v.Eye).Vec4(1))
		if clip.W() <= 0 {
			return v.Picture()
		}
		for axis, value := range [2]float64{clip.X() / clip.W(), -clip.Y() / clip.W()} {
			low[axis], high[axis] = min(low[axis], max(value, -2)), max(high[axis], min(value, 2))
		}
	}
	pixel := func(at mgl64.Vec2, offset int) image.Point {
		return image.Pt(int(math.Floor((at[0]+1)/2*float64(v.Size.X)))+offset, int(math.Floor((at[1]+1)/2*float64(v.Size.Y)))+offset)
	}
	return image.Rectangle{Min: pixel(low, -margin), Max: pixel(high, margin+1)}.Intersect(v.Picture())
}

// Around returns the box that reaches a distance from a point along each axis.
func Around(center mgl64.Vec3, reach float64) mesh.Bounds {
	return Grown(mesh.Bounds{Min: center, Max: center}, reach)
}

// Grown returns a box with a margin on every side.
func Grown(box mesh.Bounds, margin float64) mesh.Bounds {
	for axis := range box.Min {
		box.Min[axis] -= margin
		box.Max[axis] += margin
	}
	return box
}

// Heading returns the level direction that lies some degrees clockwise from −Z, seen from above.
func Heading(degrees float32) mgl64.Vec3 {
	sin, cos := math.Sincos(mgl64.DegToRad(float64(degrees)))
	return mgl64.Vec3{sin, 0, -cos}
}
