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

const archSegments = 16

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
	"stairs":   shared(stairs),
	"arch":     shared(arch),
}

// Shape returns the built-in box, sphere, cylinder, cone, plane, ramp, stairs or arch. Each fills the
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

func stairs(b *builder) {
	const step = 1.0 / StairSteps
	b.cubeFace(back)
	b.cubeFace(below)
	eachStep := func(add func(top, near float64)) {
		b.beginChart()
		for i := range StairSteps {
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
	b.patch(archSegments, 1, func(u, v float64) (vec3, vec3) {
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
	for i := range archSegments {
		p, _ := archCurve(float64(i) / archSegments)
		q, _ := archCurve(float64(i+1) / archSegments)
		b.flat(normal, vec3{p.X(), p.Y(), z}, vec3{q.X(), q.Y(), z}, vec3{q.X(), 0.5, z}, vec3{p.X(), 0.5, z})
	}
}
