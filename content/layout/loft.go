package layout

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/world"
)

// creaseCosine is that of the sharpest bend that is shaded smoothly, about 35°.
const creaseCosine = 0.82

// lofter builds a mesh from rings, which are the profile's corners at each point of the curve.
type lofter struct {
	mesh.Mesh
	ruler
	rings [][]mgl64.Vec3
	// ways holds the direction of each piece of the curve.
	ways   []mgl64.Vec3
	closed bool
}

// Loft returns a spline's profile swept along it, in the object's frame, or nil if the curve has no length.
// Its first UVs are in metres, and its second span the unit square once.
func Loft(s *world.Spline, frame Frame) (*mesh.Mesh, error) {
	outline, err := outlineOf(s.Profile, frame.Terrain != nil)
	if err != nil {
		return nil, err
	}
	ends, err := triangulate(outline)
	curve := Sample(s).Mapped(frame.drape)
	points := curve.Simplified()
	if err != nil || len(points) < 2 {
		return nil, err
	}
	if vertices := 2 * len(points) * len(outline); vertices > mesh.MaxHashedVertices {
		return nil, fmt.Errorf("%d vertices are over the limit of %d", vertices, mesh.MaxHashedVertices)
	}
	l := lofter{ruler: newRuler(points), closed: curve.Closed}
	for i, p := range points[1:] {
		l.ways = append(l.ways, unit(p.Sub(points[i]), up))
	}
	l.Vertices, l.Indices = make([]mesh.Vertex, 0, 2*(len(points)+1)*len(outline)), make([]uint32, 0, 6*len(points)*len(outline))
	if s.Profile.Shape == world.PipeProfile {
		l.carryRings(outline)
	} else {
		l.standRings(outline)
	}
	girth := make([]float64, len(outline)+1)
	for j, corner := range outline {
		girth[j+1] = girth[j] + outline[(j+1)%len(outline)].Sub(corner).Len()
	}
	for j := range outline {
		l.addStrip(j, girth)
	}
	if !l.closed {
		l.addEnd(l.rings[0], outline, ends, false)
		l.addEnd(l.rings[len(points)-1], outline, ends, true)
	}
	return &l.Mesh, nil
}

// standRings keeps the profile upright, so that a wall does not lean on a slope.
func (l *lofter) standRings(outline []mgl64.Vec2) {
	for i, right := range rights(l.points, l.closed) {
		ring := make([]mgl64.Vec3, len(outline))
		for j, corner := range outline {
			ring[j] = l.points[i].Add(right.Mul(corner[0])).Add(up.Mul(corner[1]))
		}
		l.rings = append(l.rings, ring)
	}
}

// carryRings keeps a round profile square to the curve, without twisting it, and mitres it at each point.
func (l *lofter) carryRings(outline []mgl64.Vec2) {
	ways := l.ways
	right := unit(ways[0].Cross(up), mgl64.Vec3{0, 0, 1})
	for i, centre := range l.points {
		before, after := around(ways, i, l.closed)
		mitre, way := unit(before.Add(after), after), ways[max(i-1, 0)]
		ring := make([]mgl64.Vec3, len(outline))
		for j, corner := range outline {
			offset := right.Mul(corner[0]).Add(right.Cross(way).Mul(corner[1]))
			ring[j] = centre.Add(offset).Sub(way.Mul(offset.Dot(mitre) / max(way.Dot(mitre), 1.0/longestMitre)))
		}
		if l.rings = append(l.rings, ring); i > 0 {
			right = right.Sub(mitre.Mul(2 * right.Dot(mitre)))
		}
	}
	if l.closed {
		l.rings[len(l.rings)-1] = turnedTo(l.rings[0], l.rings[len(l.rings)-1][0])
	}
}

// turnedTo returns a ring that begins with its corner nearest to a point. A loop that is not flat comes back turned.
func turnedTo(ring []mgl64.Vec3, point mgl64.Vec3) []mgl64.Vec3 {
	best := 0
	for j, corner := range ring {
		if corner.Sub(point).LenSqr() < ring[best].Sub(point).LenSqr() {
			best = j
		}
	}
	return append(ring[best:len(ring):len(ring)], ring[:best]...)
}

// blend returns a direction, rounded off towards its neighbour unless they meet in a crease.
func blend(own, neighbour mgl64.Vec3) mgl64.Vec3 {
	if own.Dot(neighbour) < creaseCosine {
		return own
	}
	return own.Add(neighbour)
}

// addStrip adds the faces that one edge of the profile sweeps.
func (l *lofter) addStrip(edge int, girth []float64) {
	ways := l.ways
	for i := range l.rings {
		before, after := around(ways, i, l.closed)
		if i > 0 {
			last := l.addPair(i, edge, blend(before, after), girth)
			l.Indices = append(l.Indices, last-3, last-1, last, last-3, last, last-2)
		}
		if i == 0 || i < len(ways) && before.Dot(after) < creaseCosine {
			l.addPair(i, edge, blend(after, before), girth)
		}
	}
}

// addPair adds the two ends of an edge of one ring, and returns the index of the second.
func (l *lofter) addPair(i, edge int, way mgl64.Vec3, girth []float64) uint32 {
	ring, n := l.rings[i], len(girth)-1
	across := func(j int) mgl64.Vec3 { return unit(ring[(j+n+1)%n].Sub(ring[(j+n)%n]), up) }
	for end := range 2 {
		normal := unit(way.Cross(blend(across(edge), across(edge+2*end-1))), up)
		u, v := l.distances[i], girth[edge+end]
		l.addVertex(ring[(edge+end)%n], normal, [2][2]float32{{float32(u), float32(v)}, {float32(u / l.length()), float32(v / girth[n])}})
	}
	return uint32(len(l.Vertices) - 1)
}

func (l *lofter) addEnd(ring []mgl64.Vec3, outline []mgl64.Vec2, triangles [][3]int, far bool) {
	first := uint32(len(l.Vertices))
	var normal mgl64.Vec3
	for _, t := range triangles {
		if far {
			t[1], t[2] = t[2], t[1]
		}
		normal = normal.Add(ring[t[1]].Sub(ring[t[0]]).Cross(ring[t[2]].Sub(ring[t[0]])))
		l.Indices = append(l.Indices, first+uint32(t[0]), first+uint32(t[1]), first+uint32(t[2]))
	}
	for j, corner := range outline {
		l.addVertex(ring[j], unit(normal, up), [2][2]float32{{float32(corner[0]), float32(-corner[1])}})
	}
}

func (l *lofter) addVertex(at, normal mgl64.Vec3, uv [2][2]float32) {
	narrow := func(v mgl64.Vec3) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }
	l.Vertices = append(l.Vertices, mesh.Vertex{Position: narrow(at), Normal: narrow(normal), UV: uv, Color: [4]float32{1, 1, 1, 1}})
}
