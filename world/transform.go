package world

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Matrix returns the object's transform within its parent.
func (o *Object) Matrix() mgl64.Mat4 { return Compose(o.Position, o.Rotation, o.Scale) }

// WorldMatrix returns an object's transform within the place, and the identity when there is no such object.
func (p *Place) WorldMatrix(id string) mgl64.Mat4 { return p.worldMatrix(id, maxNesting) }

// worldMatrix multiplies from the root down, so it gives the very bits that a walk of the hierarchy does.
func (p *Place) worldMatrix(id string, levels int) mgl64.Mat4 {
	o := p.Objects.Get(id)
	switch {
	case o == nil || levels == 0:
		return mgl64.Ident4()
	case o.Parent == "":
		return o.Matrix()
	}
	return p.worldMatrix(o.Parent, levels-1).Mul4(o.Matrix())
}

// Bounds returns the box, along the world's axes, around some objects and all below them. A shape or
// a model counts as its unit cube. Where nothing is drawn, the box is around the objects' origins.
func (p *Place) Bounds(ids ...string) (low, high Vec3) {
	roots := p.Objects.Roots(ids...)
	var drawn []*Object
	for _, root := range roots {
		drawn = slices.AppendSeq(append(drawn, root), p.Objects.Descendants(root.ID))
	}
	halfSide := 0.5
	if drawn = slices.DeleteFunc(drawn, func(o *Object) bool { return !o.Drawn() }); len(drawn) == 0 {
		drawn, halfSide = roots, 0
	}
	for i, o := range drawn {
		m := p.WorldMatrix(o.ID)
		for axis := range low {
			centre := m.At(axis, 3)
			reach := halfSide * (math.Abs(m.At(axis, 0)) + math.Abs(m.At(axis, 1)) + math.Abs(m.At(axis, 2)))
			if i == 0 {
				low[axis], high[axis] = centre, centre
			}
			low[axis], high[axis] = min(low[axis], centre-reach), max(high[axis], centre+reach)
		}
	}
	return low, high
}

// Compose returns the matrix that scales, then rotates, then moves.
func Compose(position, rotation, scale Vec3) mgl64.Mat4 {
	r := RotationMatrix(rotation)
	return mgl64.Mat4{
		r[0] * scale[0], r[1] * scale[0], r[2] * scale[0], 0,
		r[3] * scale[1], r[4] * scale[1], r[5] * scale[1], 0,
		r[6] * scale[2], r[7] * scale[2], r[8] * scale[2], 0,
		position[0], position[1], position[2], 1,
	}
}

// RotationMatrix returns Rx·Ry·Rz for XYZ Euler angles in degrees. Right angles give exact results.
func RotationMatrix(degrees Vec3) mgl64.Mat3 {
	sx, cx := sinCos(degrees[0])
	sy, cy := sinCos(degrees[1])
	sz, cz := sinCos(degrees[2])
	return mgl64.Mat3{
		cy * cz, cx*sz + sx*sy*cz, sx*sz - cx*sy*cz,
		-cy * sz, cx*cz - sx*sy*sz, sx*cz + cx*sy*sz,
		sy, -sx * cy, cx * cy,
	}
}

func sinCos(degrees float64) (sin, cos float64) {
	if degrees == 0 {
		return 0, 1
	}
	switch degrees = math.Remainder(degrees, 360); degrees {
	case 90:
		return 1, 0
	case -90:
		return -1, 0
	case 180, -180:
		return 0, -1
	}
	return math.Sincos(mgl64.DegToRad(degrees))
}

// Euler returns the XYZ Euler angles of a rotation, in degrees. Of the two answers it gives the one
// with less pitch and roll, so that a turn about Y stays one.
func Euler(r mgl64.Mat3) Vec3 {
	level := math.Hypot(r.At(0, 0), r.At(0, 1))
	y := mgl64.RadToDeg(math.Atan2(r.At(0, 2), level))
	if level < 1e-9 {
		return Vec3{mgl64.RadToDeg(math.Atan2(r.At(2, 1), r.At(1, 1))), y, 0}
	}
	x := mgl64.RadToDeg(math.Atan2(-r.At(1, 2), r.At(2, 2)))
	z := mgl64.RadToDeg(math.Atan2(-r.At(0, 1), r.At(0, 0)))
	if math.Abs(x)+math.Abs(z) <= 180+1e-9 {
		return Vec3{x, y, z}
	}
	return Vec3{math.Remainder(x+180, 360), math.Remainder(180-y, 360), math.Remainder(z+180, 360)}
}

// Decompose undoes Compose. It fails for a matrix that is flat or sheared, which no position, rotation
// and scale can make. The scale has likeScale's signs, except that X flips when the mirroring differs.
func Decompose(m mgl64.Mat4, likeScale Vec3) (position, rotation, scale Vec3, ok bool) {
	const shearTolerance = 1e-7
	basis := m.Mat3()
	if likeScale[0]*likeScale[1]*likeScale[2]*basis.Det() < 0 {
		likeScale[0] = -likeScale[0]
	}
	var axes [3]mgl64.Vec3
	for i := range axes {
		scale[i] = math.Copysign(basis.Col(i).Len(), likeScale[i])
		axes[i] = basis.Col(i).Mul(1 / scale[i])
	}
	ok = math.Abs(axes[0].Dot(axes[1])) < shearTolerance &&
		math.Abs(axes[0].Dot(axes[2])) < shearTolerance &&
		math.Abs(axes[1].Dot(axes[2])) < shearTolerance
	return Vec3(m.Col(3).Vec3()), Euler(mgl64.Mat3FromCols(axes[0], axes[1], axes[2])), scale, ok
}
