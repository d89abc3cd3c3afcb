package mesh

import (
	"math"
	"sync"
)

// The proportions of the stairs and the arch, in the unit cube's coordinates. The arch's opening is
// straight up to ArchSpring and half an ellipse from there to ArchCrown.
const (
	StairSteps    = 6
	ArchHalfWidth = 0.35
	ArchSpring    = 0.05
	ArchCrown     = 0.36
)

// RoundSegments is the number of facets around a sphere, a cylinder or a cone.
const RoundSegments = 32

// ArchSegments is the number of facets along an arch's curve.
const ArchSegments = 16

// PlaneDepth is how far below its surface a plane is solid, in the unit cube's coordinates.
const PlaneDepth = 0.02

var (
	east, west   = vec3{1, 0, 0}, vec3{-1, 0, 0}
	above, below = vec3{0, 1, 0}, vec3{0, -1, 0}
	front, back  = vec3{0, 0, 1}, vec3{0, 0, -1}
)

var shapes = map[string]func() *Mesh{
	"box":      shared(box),
	"sphere":   shared(sphere),
	"cylinder": shared(cylinder),
	"cone":     shared(cone),
	"plane":    shared(plane),
	"ramp":     shared(ramp),
	"gable":    shared(gable),
	"stairs":   shared(func(b *builder) { stairs(b, StairSteps) }),
	"arch":     shared(arch),
}

// Shape returns the built-in box, sphere, cylinder, cone, plane, ramp, gable, stairs or arch. Each fills the
// unit cube around the origin, but for the plane, which lies at y = 0. The first UV set spans each
// face; the second gives every face its own part of the square, for baking.
func Shape(name string) (*Mesh, bool) {
	build, known := shapes[name]
	if !known {
		return nil, false
	}
	return build(), true
}

// Faceted returns a sphere, cylinder or cone with 4 to 256 facets around it, and any other shape as it is.
func Faceted(name string, segments int) (*Mesh, bool) {
	describe, round := map[string]func(*builder){"sphere": sphere, "cylinder": cylinder, "cone": cone}[name]
	if !round || segments == RoundSegments {
		return Shape(name)
	}
	b := builder{segments: min(max(segments, 4), 256)}
	describe(&b)
	return b.finish(), true
}

func shared(describe func(*builder)) func() *Mesh {
	return sync.OnceValue(func() *Mesh {
		b := builder{segments: RoundSegments}
		describe(&b)
		return b.finish()
	})
}

func box(b *builder) {
	for _, normal := range []vec3{east, west, above, below, front, back} {
		b.cubeFace(normal)
	}
}

func plane(b *builder) {
	b.beginChart()
	b.rectangle(above, vec3{-0.5, 0, -0.5}, vec3{0.5, 0, 0.5})
}

// around is the outward direction a share u of the way round Y, with the seam at the back.
func around(u float64) vec3 {
	sin, cos := math.Sincos(2 * math.Pi * u)
	return vec3{-sin, 0, -cos}
}

func sphere(b *builder) {
	b.patch(b.segments, b.segments/2, func(u, v float64) (vec3, vec3) {
		sin, cos := math.Sincos(math.Pi * v)
		normal := around(u).Mul(sin).Add(above.Mul(cos))
		return normal.Mul(0.5), normal
	})
}

func cylinder(b *builder) {
	b.patch(b.segments, 1, func(u, v float64) (vec3, vec3) {
		return around(u).Mul(0.5).Add(above.Mul(0.5 - v)), around(u)
	})
	disc(b, above)
	disc(b, below)
}

func cone(b *builder) {
	// Several rings keep the shading smooth towards the tip.
	b.patch(b.segments, max(b.segments/8, 1), func(u, v float64) (vec3, vec3) {
		return around(u).Mul(0.5 * v).Add(above.Mul(0.5 - v)), around(u).Add(above.Mul(0.5))
	})
	disc(b, below)
}

func disc(b *builder, normal vec3) {
	rim := make([]vec3, b.segments)
	for i := range rim {
		rim[i] = around(float64(i) / float64(b.segments)).Add(normal).Mul(0.5)
	}
	b.beginChart()
	b.flat(normal, rim...)
}

func ramp(b *builder) {
	b.cubeFace(back)
	b.cubeFace(below)
	b.beginChart()
	b.flat(vec3{0, 1, 1}, vec3{-0.5, -0.5, 0.5}, vec3{0.5, -0.5, 0.5}, vec3{0.5, 0.5, -0.5}, vec3{-0.5, 0.5, -0.5})
	for _, side := range []vec3{east, west} {
		x := side.X() / 2
		b.beginChart()
		b.flat(side, vec3{x, -0.5, 0.5}, vec3{x, -0.5, -0.5}, vec3{x, 0.5, -0.5})
	}
}

func gable(b *builder) {
	b.cubeFace(below)
	for _, side := range []float64{0.5, -0.5} {
		b.beginChart()
		b.flat(vec3{0, 0, 2 * side}, vec3{-0.5, -0.5, side}, vec3{0.5, -0.5, side}, vec3{0, 0.5, side})
		b.patch(1, 1, func(u, v float64) (vec3, vec3) {
			return vec3{side * v, 0.5 - v, side * (1 - 2*u)}, vec3{4 * side, 1, 0}
		})
	}
}

// Stairs returns the stairs with at least one step.
func Stairs(steps int) *Mesh {
	var b builder
	stairs(&b, max(steps, 1))
	return b.finish()
}

// BevelledBox returns the box with its edges cut off. The bevel takes a share, below a half, of each axis.
func BevelledBox(bevel [3]float64) *Mesh {
	var b builder
	// at returns the vertex, next to one of the cube's corners, of the face that is square to an axis.
	at := func(corner vec3, axis int) (point vec3) {
		for i, side := range corner {
			point[i] = side * (0.5 - bevel[i])
		}
		point[axis] = corner[axis] / 2
		return point
	}
	face := func(normal vec3, corners ...vec3) {
		b.beginChart()
		b.flat(normal, corners...)
	}
	for i := range 8 {
		corner := vec3{float64(i&1)*2 - 1, float64(i>>1&1)*2 - 1, float64(i>>2)*2 - 1}
		slope := vec3{corner[0] / bevel[0], corner[1] / bevel[1], corner[2] / bevel[2]}
		face(slope, at(corner, 0), at(corner, 1), at(corner, 2))
		for axis := range 3 {
			u, v := (axis+1)%3, (axis+2)%3
			if end, normal := corner, slope; corner[axis] > 0 {
				end[axis], normal[axis] = -1, 0
				face(normal, at(corner, u), at(corner, v), at(end, v), at(end, u))
			}
			if opposite, normal := corner, (vec3{}); corner[u] > 0 && corner[v] > 0 {
				opposite[u], opposite[v], normal[axis] = -1, -1, corner[axis]
				b.beginChart()
				b.rectangle(normal, at(corner, axis), at(opposite, axis))
			}
		}
	}
	return b.finish()
}

func stairs(b *builder, steps int) {
	step := 1 / float64(steps)
	b.cubeFace(back)
	b.cubeFace(below)
	eachStep := func(add func(top, near float64)) {
		b.beginChart()
		for i := range steps {
			add(float64(i+1)*step-0.5, 0.5-float64(i)*step)
		}
	}
	eachStep(func(top, near float64) { b.rectangle(above, vec3{-0.5, top, near - step}, vec3{0.5, top, near}) })
	eachStep(func(top, near float64) { b.rectangle(front, vec3{-0.5, top - step, near}, vec3{0.5, top, near}) })
	for _, side := range []vec3{east, west} {
		x := side.X() / 2
		eachStep(func(top, near float64) { b.rectangle(side, vec3{x, -0.5, near - step}, vec3{x, top, near}) })
	}
}

func arch(b *builder) {
	for _, normal := range []vec3{east, west, above} {
		b.cubeFace(normal)
	}
	archFace(b, front)
	archFace(b, back)
	b.beginChart()
	b.rectangle(below, vec3{-0.5, -0.5, -0.5}, vec3{-ArchHalfWidth, -0.5, 0.5})
	b.rectangle(below, vec3{ArchHalfWidth, -0.5, -0.5}, vec3{0.5, -0.5, 0.5})
	for _, jamb := range []vec3{east, west} {
		x := -jamb.X() * ArchHalfWidth
		b.beginChart()
		b.rectangle(jamb, vec3{x, -0.5, -0.5}, vec3{x, ArchSpring, 0.5})
	}
	b.patch(ArchSegments, 1, func(u, v float64) (vec3, vec3) {
		position, normal := archCurve(u)
		return position.Add(front.Mul(v - 0.5)), normal
	})
}

func archCurve(u float64) (position, normal vec3) {
	const rise = ArchCrown - ArchSpring
	sin, cos := math.Sincos(math.Pi * u)
	return vec3{ArchHalfWidth * cos, ArchSpring + rise*sin, 0}, vec3{-cos / ArchHalfWidth, -sin / rise, 0}
}

func archFace(b *builder, normal vec3) {
	z := normal.Z() / 2
	b.beginChart()
	for _, side := range []float64{-1, 1} {
		inner, outer := side*ArchHalfWidth, side/2
		b.flat(normal, vec3{outer, 0.5, z}, vec3{inner, 0.5, z}, vec3{inner, ArchSpring, z}, vec3{inner, -0.5, z}, vec3{outer, -0.5, z})
	}
	for i := range ArchSegments {
		p, _ := archCurve(float64(i) / ArchSegments)
		q, _ := archCurve(float64(i+1) / ArchSegments)
		b.flat(normal, vec3{p.X(), p.Y(), z}, vec3{q.X(), q.Y(), z}, vec3{q.X(), 0.5, z}, vec3{p.X(), 0.5, z})
	}
}
