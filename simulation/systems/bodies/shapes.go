package bodies

import (
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/internal/weakmap"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/physics"
	"github.com/atelier/atelier/world"
)

// Split divides a matrix into a pose and the stretch that comes before it: a scale, which may mirror along X, and
// any shear.
func Split(matrix mgl64.Mat4) (frame physics.Pose, stretch mgl64.Mat4) {
	z := matrix.Col(2).Vec3().Normalize()
	x := matrix.Col(1).Vec3().Cross(z).Normalize()
	rotation := mgl64.Mat3FromCols(x, z.Cross(x), z)
	stretch = rotation.Transpose().Mul3(matrix.Mat3()).Mat4()
	// Rounding lets objects of one size share a shape, however they are turned.
	for column := range 3 {
		length := stretch.Col(column).Len()
		for row := range 3 {
			value := stretch.At(row, column)
			if row != column && math.Abs(value) < 1e-6*length {
				value = 0
			}
			stretch.Set(row, column, float64(float32(value)))
		}
	}
	return physics.Pose{Position: matrix.Col(3).Vec3(), Rotation: mgl64.Mat4ToQuat(rotation.Mat4())}, stretch
}

// straight reports whether a stretch has no shear.
func straight(stretch mgl64.Mat4) bool { return stretch == mgl64.Diag4(stretch.Diag()) }

// shapeOf returns one shape for some pieces, or nil. A piece that the engine refuses, such as a mesh whose
// triangles all lack area, is left out.
func shapeOf(pieces []collider.Piece, dynamic bool) *physics.Shape {
	var parts []physics.Part
	for _, piece := range pieces {
		pose, stretch := Split(piece.Matrix)
		if shape, err := stretched(piece.Form, stretch, dynamic); err == nil {
			parts = append(parts, physics.Part{Shape: shape, Pose: pose})
		}
	}
	if len(parts) == 1 && parts[0].Pose == physics.At(mgl64.Vec3{}) {
		return parts[0].Shape
	}
	shape, _ := physics.Compound(parts...)
	return shape
}

// stretched never builds geometry for a change of scale alone.
func stretched(form *collider.Form, stretch mgl64.Mat4, dynamic bool) (*physics.Shape, error) {
	scale, shear := stretch.Diag().Vec3(), mgl64.Ident3()
	for i := range shear {
		if row, column := i%3, i/3; row != column {
			shear[i] = coarse(stretch.At(row, column) / scale[row])
		}
	}
	// A prop that is thinner than this has too little inertia to come to rest.
	least, rounding := 2*physics.SmallestSize, 0.0
	if dynamic {
		least, rounding = 0.005, 0.02
	}
	var half mgl64.Vec3
	for axis, factor := range scale {
		if form.Kind != collider.Mesh {
			scale[axis] = math.Copysign(max(math.Abs(factor), 2*least), factor)
		}
		half[axis] = math.Abs(scale[axis]) / 2
	}
	switch round := mgl64.FloatEqualThreshold(half[0], half[2], 1e-4); {
	case shear != mgl64.Ident3():
	case form.Kind == collider.Cube && !dynamic:
		return tiledBox(half)
	case form.Kind == collider.Cube:
		return physics.Box(half, rounding)
	case form.Kind == collider.Cylinder && round:
		return physics.Cylinder(half[1], half[0], rounding)
	case form.Kind == collider.Sphere && round && mgl64.FloatEqualThreshold(half[0], half[1], 1e-4):
		return physics.Sphere(half[0])
	}
	shape, err := geometry(form, shear)
	if err != nil {
		return nil, err
	}
	return shape.Scaled(scale)
}

// tiledBox cuts a long box into tiles, since Jolt's contacts with one that is kilometres long are centimetres out.
func tiledBox(half mgl64.Vec3) (*physics.Shape, error) {
	const longestHalf, mostAlong = 128, 16
	var counts [3]int
	tile := half
	for axis := range half {
		counts[axis] = int(min(math.Ceil(half[axis]/longestHalf), mostAlong))
		tile[axis] /= float64(counts[axis])
	}
	shape, err := physics.Box(tile, 0)
	if err != nil || tile == half {
		return shape, err
	}
	parts := make([]physics.Part, counts[0]*counts[1]*counts[2])
	for i := range parts {
		var center mgl64.Vec3
		for axis, index := range [3]int{i % counts[0], i / counts[0] % counts[1], i / counts[0] / counts[1]} {
			center[axis] = float64(2*index+1)*tile[axis] - half[axis]
		}
		parts[i] = physics.Part{Shape: shape, Pose: physics.At(center)}
	}
	return physics.Compound(parts...)
}

// coarse keeps twelve bits of a number, so that a shear which drifts is rebuilt only now and then.
func coarse(value float64) float64 {
	fraction, exponent := math.Frexp(value)
	return math.Ldexp(math.Round(fraction*4096)/4096, exponent) + 0
}

// geometries holds what the engine has built for each form, under each shear.
var geometries weakmap.Map[collider.Form, *sheared]

type sheared struct {
	sync.Mutex
	shapes map[mgl64.Mat3]*physics.Shape
}

func geometry(form *collider.Form, shear mgl64.Mat3) (shape *physics.Shape, err error) {
	built := geometries.Get(form, func() *sheared { return &sheared{shapes: map[mgl64.Mat3]*physics.Shape{}} })
	built.Lock()
	defer built.Unlock()
	if shape = built.shapes[shear]; shape != nil {
		return shape, nil
	}
	points := slices.Clone(form.Points)
	for i, point := range points {
		points[i] = narrow(shear.Mul3x1(wide(point)))
	}
	if form.Kind == collider.Mesh {
		shape, err = physics.Mesh(points, form.Triangles)
	} else {
		shape, err = physics.Hull(points)
	}
	const mostShears = 256
	if len(built.shapes) == mostShears {
		built.shapes = map[mgl64.Mat3]*physics.Shape{mgl64.Ident3(): built.shapes[mgl64.Ident3()]}
	}
	built.shapes[shear] = shape
	return shape, err
}

// Prepare builds the geometry of the models that content has and old, which may be nil, lacked. A large model
// takes seconds, which a tick that enters its place must not spend.
func Prepare(content, old *kernel.Content) error {
	if err := physics.Load(); err != nil {
		return err
	}
	for _, place := range content.Expanded.World.Places {
		var before *world.Place
		if old != nil {
			before = old.Expanded.World.Place(place.ID)
		}
		for _, change := range world.Diff(before, place).Objects {
			if o := change.After; o != nil && (o.Model != "" || o.Built != nil) {
				role := collider.RoleOf(place, o)
				_, stretch := Split(place.WorldMatrix(o.ID))
				shapeOf(collider.Pieces(o, role, stretch, content.Model(o)), role == collider.PropPart)
			}
		}
	}
	return nil
}

func wide(v [3]float32) mgl64.Vec3   { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
func narrow(v mgl64.Vec3) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }
