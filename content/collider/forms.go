package collider

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/world"
)

const (
	roundSides = 16
	// planeDepth is the share of the unit cube that a plane's collider fills below its surface.
	planeDepth = 0.02
)

// form is a convex polyhedron before it is placed.
type form struct {
	points []mgl64.Vec3
	faces  [][]int
	edges  [][2]int
	box    Box
}

var (
	cube     = slab(-0.5, 0.5)
	cylinder = loft(circle(0.5, -0.5), circle(0.5, 0.5))

	shapeForms = map[world.Shape][]*form{
		world.Box:       {cube},
		world.Lettering: {cube},
		world.Plane:     {slab(-planeDepth, 0)},
		world.Cylinder:  {cylinder},
		world.Cone:      {loft(circle(0.5, -0.5), circle(0.005, 0.5))},
		world.Sphere:    {sphere()},
		world.Ramp:      {alongX(Polygon{{0.5, -0.5}, {-0.5, 0.5}, {-0.5, -0.5}})},
		world.Stairs:    {stairs()},
		world.Arch:      arch(),
	}
)

// loft joins rings of equal length, and caps both ends.
func loft(rings ...[]mgl64.Vec3) *form {
	f := &form{points: slices.Concat(rings...), box: EmptyBox()}
	sides := len(rings[0])
	near, far := make([]int, sides), make([]int, sides)
	for i, point := range f.points {
		f.box = f.box.With(point)
		next := i - i%sides + (i+1)%sides
		f.edges = append(f.edges, [2]int{i, next})
		if i < sides {
			near[i], far[i] = i, len(f.points)-sides+i
			continue
		}
		f.edges = append(f.edges, [2]int{i - sides, i})
		f.faces = append(f.faces, []int{i - sides, next - sides, next, i})
	}
	f.faces = append(f.faces, near, far)
	return f
}

func ring(outline Polygon, place func(mgl64.Vec2) mgl64.Vec3) []mgl64.Vec3 {
	points := make([]mgl64.Vec3, len(outline))
	for i, at := range outline {
		points[i] = place(at)
	}
	return points
}

func upright(outline Polygon, bottom, top float64) *form {
	return loft(
		ring(outline, func(at mgl64.Vec2) mgl64.Vec3 { return Raised(at, bottom) }),
		ring(outline, func(at mgl64.Vec2) mgl64.Vec3 { return Raised(at, top) }))
}

// alongX stretches a profile of Z and Y across the unit cube.
func alongX(profile Polygon) *form {
	return loft(
		ring(profile, func(at mgl64.Vec2) mgl64.Vec3 { return mgl64.Vec3{-0.5, at[1], at[0]} }),
		ring(profile, func(at mgl64.Vec2) mgl64.Vec3 { return mgl64.Vec3{0.5, at[1], at[0]} }))
}

// alongZ stretches a profile of X and Y across the unit cube.
func alongZ(profile Polygon) *form {
	return loft(
		ring(profile, func(at mgl64.Vec2) mgl64.Vec3 { return at.Vec3(-0.5) }),
		ring(profile, func(at mgl64.Vec2) mgl64.Vec3 { return at.Vec3(0.5) }))
}

func slab(bottom, top float64) *form {
	return upright(Polygon{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}, bottom, top)
}

func circle(radius, height float64) []mgl64.Vec3 {
	points := make([]mgl64.Vec3, roundSides)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / roundSides)
		points[i] = mgl64.Vec3{radius * cos, height, radius * sin}
	}
	return points
}

func sphere() *form {
	var rings [][]mgl64.Vec3
	for _, latitude := range []float64{-80, -55, -28, 0, 28, 55, 80} {
		sin, cos := math.Sincos(mgl64.DegToRad(latitude))
		rings = append(rings, circle(cos/2, sin/2))
	}
	return loft(rings...)
}

// stairs is a slope through the middle of each tread, so that climbing is smooth at any size.
func stairs() *form {
	const half = 0.5 / mesh.StairSteps
	return alongX(Polygon{{0.5 + half, -0.5}, {-0.5 + half, 0.5}, {-0.5, 0.5}, {-0.5, -0.5}})
}

// arch is two pillars and the wedges that follow the curve between them.
func arch() []*form {
	const wedges = 6
	const inner = mesh.ArchHalfWidth
	forms := []*form{
		alongZ(Polygon{{-0.5, -0.5}, {-inner, -0.5}, {-inner, 0.5}, {-0.5, 0.5}}),
		alongZ(Polygon{{inner, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {inner, 0.5}}),
	}
	curve := func(i int) mgl64.Vec2 {
		sin, cos := math.Sincos(math.Pi * float64(i) / wedges)
		return mgl64.Vec2{-inner * cos, mesh.ArchSpring + (mesh.ArchCrown-mesh.ArchSpring)*sin}
	}
	for i := range wedges {
		from, to := curve(i), curve(i+1)
		forms = append(forms, alongZ(Polygon{from, to, {to[0], 0.5}, {from[0], 0.5}}))
	}
	return forms
}
