package physics

import (
	"errors"
	"math"
	"runtime"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"
)

// The limits on a number that is handed to Jolt, in metres or metres a second.
const (
	// SmallestSize is the least half extent or radius of a shape.
	SmallestSize = 1e-4
	// Largest bounds every coordinate and size, far short of where its square would overflow.
	Largest = 1e7
)

// ErrDegenerate is the error for a shape or a body with a number that is not finite, too large, or too small.
var ErrDegenerate = errors.New("a size, position or speed is not a usable number")

// vec is a vector as the shim has it.
type vec [3]float32

func narrow(v mgl64.Vec3) vec { return vec{float32(v[0]), float32(v[1]), float32(v[2])} }

func (v vec) wide() mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// usable is written this way round so that NaN is not.
func usable(numbers ...float32) bool {
	return !slices.ContainsFunc(numbers, func(n float32) bool { return !(math.Abs(float64(n)) <= Largest) })
}

func sized(sizes ...float32) bool { return usable(sizes...) && slices.Min(sizes) >= SmallestSize }

// Pose is a position and a rotation.
type Pose struct {
	Position mgl64.Vec3
	Rotation mgl64.Quat
}

// At returns the pose of something that has not turned.
func At(position mgl64.Vec3) Pose { return Pose{position, mgl64.QuatIdent()} }

// Matrix returns the pose as a transform.
func (p Pose) Matrix() mgl64.Mat4 {
	matrix := p.Rotation.Normalize().Mat4()
	matrix.SetCol(3, p.Position.Vec4(1))
	return matrix
}

// PoseOf returns the pose of a rigid transform.
func PoseOf(matrix mgl64.Mat4) Pose { return Pose{matrix.Col(3).Vec3(), mgl64.Mat4ToQuat(matrix)} }

type nativePose struct {
	position vec
	rotation [4]float32
}

func (p Pose) native(origin mgl64.Vec3) nativePose {
	axis := narrow(p.Rotation.V)
	return nativePose{narrow(p.Position.Sub(origin)), [4]float32{axis[0], axis[1], axis[2], float32(p.Rotation.W)}}
}

func (p *nativePose) usable() bool {
	r := p.rotation
	return usable(p.position[:]...) && math.Abs(float64(r[0]*r[0]+r[1]*r[1]+r[2]*r[2]+r[3]*r[3])-1) < 1e-2
}

// Shape is immutable collision geometry, which any number of bodies and worlds may share.
type Shape struct{ address uintptr }

var (
	newEmpty       = declare("empty")
	newBox         = declare("box")
	newSphere      = declare("sphere")
	newCylinder    = declare("cylinder")
	newCapsule     = declare("capsule")
	newHull        = declare("hull")
	newMesh        = declare("mesh")
	newHeightField = declare("height_field")
	newScaled      = declare("scaled")
	newCompound    = declare("compound")
	releaseShape   = declare("release_shape")
)

func adopt(address uintptr) (*Shape, error) {
	if address == 0 {
		return nil, ErrDegenerate
	}
	shape := &Shape{address}
	runtime.AddCleanup(shape, func(address uintptr) { releaseShape.call(address) }, address)
	return shape, nil
}

func primitive(create *function, rounding float64, sizes ...float32) (*Shape, error) {
	if !sized(sizes...) {
		return nil, ErrDegenerate
	}
	sizes = append(sizes, min(float32(rounding), slices.Min(sizes)/5))
	return adopt(create.call(uintptr(unsafe.Pointer(&sizes[0]))))
}

// Empty returns a shape that nothing touches, for a body that only holds joints.
func Empty() (*Shape, error) { return adopt(newEmpty.call()) }

// Box returns a box with some half extents. Rounding its edges makes its contacts cheaper.
func Box(half mgl64.Vec3, rounding float64) (*Shape, error) {
	sizes := narrow(half)
	return primitive(newBox, rounding, sizes[:]...)
}

// Sphere returns a sphere.
func Sphere(radius float64) (*Shape, error) { return primitive(newSphere, 0, float32(radius)) }

// Cylinder returns a cylinder along Y.
func Cylinder(halfHeight, radius, rounding float64) (*Shape, error) {
	return primitive(newCylinder, rounding, float32(halfHeight), float32(radius))
}

// Capsule returns a capsule along Y. Its half height leaves out the caps.
func Capsule(halfHeight, radius float64) (*Shape, error) {
	return primitive(newCapsule, 0, float32(halfHeight), float32(radius))
}

func usablePoints(points [][3]float32) bool {
	return len(points) >= 3 && !slices.ContainsFunc(points, func(point [3]float32) bool { return !usable(point[:]...) })
}

// Hull returns the convex hull of some points.
func Hull(points [][3]float32) (*Shape, error) {
	if !usablePoints(points) {
		return nil, ErrDegenerate
	}
	return adopt(newHull.call(uintptr(unsafe.Pointer(&points[0])), uintptr(len(points))))
}

// Mesh returns a surface of triangles, for a body that is not dynamic. Those with no area are left out.
func Mesh(points [][3]float32, corners []uint32) (*Shape, error) {
	if !usablePoints(points) || len(corners) < 3 || int(slices.Max(corners)) >= len(points) {
		return nil, ErrDegenerate
	}
	return adopt(newMesh.call(uintptr(unsafe.Pointer(&points[0])), uintptr(len(points)), uintptr(unsafe.Pointer(&corners[0])), uintptr(len(corners)/3)))
}

// HeightField returns a square of ground around the origin. Its rows of samples run along X and follow each other along Z.
func HeightField(heights []float32, samples int, side float64) (*Shape, error) {
	length := float32(side)
	if samples < 4 || len(heights) != samples*samples || !usable(heights...) || !sized(length) {
		return nil, ErrDegenerate
	}
	return adopt(newHeightField.call(uintptr(unsafe.Pointer(&heights[0])), uintptr(samples), uintptr(unsafe.Pointer(&length))))
}

// Scaled returns a hull or a mesh under a scale, which may mirror. It shares the geometry, so it costs next to nothing.
func (s *Shape) Scaled(scale mgl64.Vec3) (*Shape, error) {
	defer runtime.KeepAlive(s)
	factors := narrow(scale)
	if !usable(factors[:]...) || slices.Contains(factors[:], 0) {
		return nil, ErrDegenerate
	}
	return adopt(newScaled.call(s.address, uintptr(unsafe.Pointer(&factors))))
}

// Part is a shape and its pose within a compound.
type Part struct {
	Shape *Shape
	Pose  Pose
}

// Compound returns one rigid shape made of several.
func Compound(parts ...Part) (*Shape, error) {
	defer runtime.KeepAlive(parts)
	if len(parts) == 0 {
		return nil, ErrDegenerate
	}
	shapes, poses := make([]uintptr, len(parts)), make([]nativePose, len(parts))
	for i, part := range parts {
		if shapes[i], poses[i] = part.Shape.address, part.Pose.native(mgl64.Vec3{}); !poses[i].usable() {
			return nil, ErrDegenerate
		}
	}
	return adopt(newCompound.call(uintptr(unsafe.Pointer(&shapes[0])), uintptr(unsafe.Pointer(&poses[0])), uintptr(len(parts))))
}
