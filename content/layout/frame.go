// Package layout is the geometry of scatters and splines: where their copies stand, their lofts, and their paths in
// the terrain. Randomness is an integer hash, and nothing calls math.Exp or math.Pow, so that every processor gives the same bits.
package layout

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/world"
)

var up = mgl64.Vec3{0, 1, 0}

// Copy is the pose of one copy within its scatter or spline.
type Copy struct {
	// ID is unique among the copies, and does not change when others come or go.
	ID                        string
	Position, Rotation, Scale world.Vec3
}

// Frame relates the points of a scatter or a spline to the place.
type Frame struct {
	toPlace, toObject mgl64.Mat4
	// Terrain is the ground that the object follows, or nil.
	Terrain *world.Terrain
}

// NewFrame returns the frame of an object with a world matrix. It follows the terrain, which may be nil, only if it is over it.
func NewFrame(matrix mgl64.Mat4, terrain *world.Terrain, followGround bool) Frame {
	f := Frame{toPlace: matrix, toObject: matrix.Inv()}
	if followGround && terrain != nil {
		if _, inside := terrain.HeightAt(matrix[12], matrix[14]); inside {
			f.Terrain = terrain
		}
	}
	return f
}

// ToPlace returns where a stored point is in the place. On the terrain, its Y is a height above the ground.
func (f Frame) ToPlace(stored mgl64.Vec3) mgl64.Vec3 {
	if f.Terrain == nil {
		return mgl64.TransformCoordinate(stored, f.toPlace)
	}
	at := mgl64.TransformCoordinate(mgl64.Vec3{stored[0], 0, stored[2]}, f.toPlace)
	ground, _ := f.Terrain.HeightAt(at[0], at[2])
	return mgl64.Vec3{at[0], ground + stored[1], at[2]}
}

// ToStored undoes ToPlace.
func (f Frame) ToStored(at mgl64.Vec3) mgl64.Vec3 {
	stored := f.inObject(at)
	if f.Terrain == nil {
		return stored
	}
	if vertical := mgl64.TransformNormal(up, f.toObject); math.Abs(vertical[1]) > 1e-9 {
		stored = stored.Sub(vertical.Mul(stored[1] / vertical[1]))
	}
	ground, _ := f.Terrain.HeightAt(at[0], at[2])
	return mgl64.Vec3{stored[0], at[1] - ground, stored[2]}
}

func (f Frame) inObject(at mgl64.Vec3) mgl64.Vec3 { return f.toObject.Mul4x1(at.Vec4(1)).Vec3() }

// drape returns where a stored point lies in the object's own frame.
func (f Frame) drape(stored mgl64.Vec3) mgl64.Vec3 {
	if f.Terrain == nil {
		return stored
	}
	return f.inObject(f.ToPlace(stored))
}

// unit returns a vector's direction, or the fallback if it has none.
func unit(v, fallback mgl64.Vec3) mgl64.Vec3 {
	if length := v.Len(); length > 1e-9 {
		return v.Mul(1 / length)
	}
	return fallback
}

// rounded drops the noise of arithmetic, so that a copy which has not moved compares equal.
func rounded(v [3]float64) (r world.Vec3) {
	for i, x := range v {
		r[i] = math.Round(x*1e6)/1e6 + 0
	}
	return r
}

// nearestOn returns how far along a segment the point nearest to p lies, from 0 to 1, and the distance to it.
func nearestOn(from, to, p mgl64.Vec2) (share, distance float64) {
	way, off := to.Sub(from), p.Sub(from)
	if length := way.LenSqr(); length > 0 {
		share = mgl64.Clamp(off.Dot(way)/length, 0, 1)
	}
	return share, math.Sqrt(off.Sub(way.Mul(share)).LenSqr())
}
