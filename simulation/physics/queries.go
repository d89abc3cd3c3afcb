package physics

import (
	"runtime"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"
)

// Hit is a body that a query found. Hits come nearest first, in an order that a restore repeats.
type Hit struct {
	Body BodyID
	// Part tells apart the convex pieces or the triangles of a body.
	Part uint32
	// Distance is how far a ray or a sweep went, or the gap of an overlap, which is negative for a penetration.
	Distance float64
	// Normal points from the body to the query's shape, and Surface is the normal of the face that was hit.
	Point, Normal, Surface mgl64.Vec3
}

type nativeHit struct {
	body                   BodyID
	part                   uint32
	distance               float32
	point, normal, surface vec
}

type filter struct {
	tags   Tags
	except BodyID
}

type query struct {
	shape         uintptr
	filter        filter
	pose          nativePose
	travel        vec
	margin, slope float32
}

var (
	castRay   = declare("ray")
	castShape = declare("sweep")
	overlap   = declare("overlap")
	slide     = declare("slide")
)

func (w *World) ask(f *function, q *query) []Hit {
	if !w.accept(q.filter.except, q.pose.usable() && usable(q.travel[:]...) && usable(q.margin, q.slope)) {
		return nil
	}
	var count uintptr
	first := f.call(w.address, uintptr(unsafe.Pointer(q)), uintptr(unsafe.Pointer(&count)))
	if count == 0 {
		return nil
	}
	hits := make([]Hit, count)
	for i, n := range unsafe.Slice(pointer[nativeHit](first), count) {
		hits[i] = Hit{n.body, n.part, float64(n.distance), n.point.wide().Add(w.origin), n.normal.wide(), n.surface.wide()}
	}
	return hits
}

// Ray returns what a ray meets. It hits a convex body that it starts in at once.
func (w *World) Ray(from, travel mgl64.Vec3, wanted Tags) []Hit {
	return w.ask(castRay, &query{filter: filter{wanted, NoBody}, pose: At(from).native(w.origin), travel: narrow(travel)})
}

// Sweep returns what a convex shape, or a compound of them, meets on its way.
func (w *World) Sweep(shape *Shape, from Pose, travel mgl64.Vec3, wanted Tags) []Hit {
	defer runtime.KeepAlive(shape)
	return w.ask(castShape, &query{shape: shape.address, filter: filter{wanted, NoBody}, pose: from.native(w.origin), travel: narrow(travel)})
}

// Overlap returns what is within a margin of a shape.
func (w *World) Overlap(shape *Shape, at Pose, margin float64, wanted Tags) []Hit {
	defer runtime.KeepAlive(shape)
	return w.ask(overlap, &query{shape: shape.address, filter: filter{wanted, NoBody}, pose: at.native(w.origin), margin: float32(margin)})
}

// Touching returns what is within a margin of a body.
func (w *World) Touching(id BodyID, margin float64, wanted Tags) []Hit {
	if !w.accept(id, id != NoBody) {
		return nil
	}
	return w.ask(overlap, &query{filter: filter{wanted, id}, pose: At(w.origin).native(w.origin), margin: float32(margin)})
}

// Character is a shape that slides along what it meets, and keeps a padding away from it.
type Character struct {
	Shape   *Shape
	Padding float64
	// MaxSlope is the steepest that it slides up, in radians.
	MaxSlope float64
	Solid    Tags
}

// Slide moves Jolt's virtual character, and out of anything that it is in. It returns how far that took it, and
// what it pressed on.
func (w *World) Slide(c *Character, from, travel mgl64.Vec3) (mgl64.Vec3, []Hit) {
	defer runtime.KeepAlive(c)
	q := &query{c.Shape.address, filter{c.Solid, NoBody}, At(from).native(w.origin), narrow(travel), float32(c.Padding), float32(c.MaxSlope)}
	start := q.pose.position
	hits := w.ask(slide, q)
	// A move that nothing changed keeps its double precision.
	const rounding = 2e-4
	if moved := q.pose.position.wide().Sub(start.wide()); moved.Sub(travel).Len() > rounding {
		return moved, hits
	}
	return travel, hits
}
