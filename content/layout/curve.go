package layout

import (
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/world"
)

const (
	// fineStep is the metres between samples. It grows for a curve that would have more than about mostSamples.
	fineStep, mostSamples = 0.5, 8192
	// leastPieces keeps a short bend round.
	leastPieces = 8
	// longestMitre is how far a sharp corner may stick out, as a multiple of the offset.
	longestMitre = 3
)

// Curve is a spline as a polyline. No two points in a row are the same, and a closed one ends with its first.
type Curve struct {
	Points []mgl64.Vec3
	// Knots gives the index of each of the spline's own points, and then that of a closed curve's end.
	Knots  []int
	Closed bool
}

// Sample returns the curve of a spline's stored points. A smooth one is a centripetal Catmull-Rom spline, which makes no loops or cusps.
func Sample(s *world.Spline) Curve { return sample(s, fineStep) }

func sample(s *world.Spline, step float64) Curve {
	c := Curve{Closed: s.Closed && len(s.Points) > 2}
	if len(s.Points) == 0 {
		return c
	}
	legs := len(s.Points) - 1
	if c.Closed {
		legs++
	}
	point := func(i int) mgl64.Vec3 {
		if c.Closed {
			i = (i + legs) % legs
		}
		return mgl64.Vec3(s.Points[min(max(i, 0), len(s.Points)-1)])
	}
	length := 0.0
	for i := range legs {
		length += point(i + 1).Sub(point(i)).Len()
	}
	step = max(step, length/mostSamples)
	c.Points, c.Knots = []mgl64.Vec3{point(0)}, []int{0}
	for i := range legs {
		c.addLeg([4]mgl64.Vec3{point(i - 1), point(i), point(i + 1), point(i + 2)}, s.Smooth, step)
		c.Knots = append(c.Knots, len(c.Points)-1)
	}
	return c
}

// addLeg adds the way between the middle two of four points.
func (c *Curve) addLeg(p [4]mgl64.Vec3, smooth bool, step float64) {
	chord := p[2].Sub(p[1])
	if chord.Len() < 1e-6 {
		return
	}
	pieces, start, end := int(math.Ceil(chord.Len()/step)), chord, chord
	if smooth {
		pieces, start, end = max(pieces, leastPieces), tangent(p[1].Sub(p[0]), chord), tangent(p[3].Sub(p[2]), chord)
	}
	for i := 1; i < pieces; i++ {
		t := float64(i) / float64(pieces)
		bend := start.Sub(chord).Mul(1 - t).Sub(end.Sub(chord).Mul(t))
		c.Points = append(c.Points, p[1].Add(chord.Mul(t)).Add(bend.Mul(t*(1-t))))
	}
	c.Points = append(c.Points, p[2])
}

// tangent returns the velocity at the end of a leg that meets another.
func tangent(other, chord mgl64.Vec3) mgl64.Vec3 {
	a, b := math.Sqrt(other.Len()), math.Sqrt(chord.Len())
	if a < 1e-3 {
		return chord
	}
	return other.Mul(b / a).Sub(other.Add(chord).Mul(b / (a + b))).Add(chord)
}

// Draped returns the points of a spline's curve in its object's frame, rounded as a world file would store them.
func Draped(s *world.Spline, frame Frame) (points []world.Vec3) {
	for _, p := range Sample(s).Mapped(frame.drape).Simplified() {
		points = append(points, rounded(p))
	}
	return points
}

// Mapped returns the curve with each point changed.
func (c Curve) Mapped(change func(mgl64.Vec3) mgl64.Vec3) Curve {
	c.Points = slices.Clone(c.Points)
	for i, p := range c.Points {
		c.Points[i] = change(p)
	}
	return c
}

// Simplified returns the points without those that lie on a straight line between their neighbours.
func (c Curve) Simplified() (points []mgl64.Vec3) {
	for i, p := range c.Points {
		if i > 0 && i+1 < len(c.Points) {
			before, after := p.Sub(points[len(points)-1]), c.Points[i+1].Sub(p)
			if unit(before, mgl64.Vec3{}).Sub(unit(after, mgl64.Vec3{})).Len() < 1e-6 || before.Len() < 1e-6 {
				continue
			}
		}
		points = append(points, p)
	}
	return points
}

// rights returns the level offset from each point that lies 1 to the right of the pieces on both sides of it.
func rights(points []mgl64.Vec3, closed bool) []mgl64.Vec3 {
	pieces := make([]mgl64.Vec3, len(points)-1)
	right := mgl64.Vec3{0, 0, 1}
	for i := range pieces {
		right = unit(points[i+1].Sub(points[i]).Cross(up), right)
		pieces[i] = right
	}
	mitres := make([]mgl64.Vec3, len(points))
	for i := range mitres {
		before, after := around(pieces, i, closed)
		middle := unit(before.Add(after), after)
		mitres[i] = middle.Mul(1 / max(middle.Dot(after), 1.0/longestMitre))
	}
	return mitres
}

// around returns what belongs to the pieces before and after a point. An open end has the same piece on both sides.
func around[T any](pieces []T, point int, closed bool) (before, after T) {
	if n := len(pieces); closed {
		return pieces[(point+n-1)%n], pieces[point%n]
	}
	return pieces[max(point-1, 0)], pieces[min(point, len(pieces)-1)]
}

// beside returns the curve that keeps some distance to the right of this one, less the points that would run
// backwards on the inside of a bend.
func (c Curve) beside(offset float64) Curve {
	if offset == 0 {
		return c
	}
	moved, mitres := Curve{Closed: c.Closed, Knots: []int{0}}, rights(c.Points, c.Closed)
	at := func(i int) mgl64.Vec3 { return c.Points[i].Add(mitres[i].Mul(offset)) }
	moved.Points = append(moved.Points, at(0))
	for leg, end := range c.Knots[1:] {
		for i := c.Knots[leg] + 1; i <= end; i++ {
			way, last := c.Points[i].Sub(c.Points[i-1]), moved.Points[len(moved.Points)-1]
			overshoots := at(end).Sub(at(i)).Dot(c.Points[end].Sub(c.Points[i])) <= 0
			if i == end || at(i).Sub(last).Dot(way) > 0 && !overshoots {
				moved.Points = append(moved.Points, at(i))
			}
		}
		moved.Knots = append(moved.Knots, len(moved.Points)-1)
	}
	return moved
}

// ruler finds points by their distance along a polyline.
type ruler struct {
	points    []mgl64.Vec3
	distances []float64
}

func newRuler(points []mgl64.Vec3) ruler {
	r := ruler{points, make([]float64, len(points))}
	for i := 1; i < len(points); i++ {
		r.distances[i] = r.distances[i-1] + points[i].Sub(points[i-1]).Len()
	}
	return r
}

func (r ruler) length() float64 { return r.distances[len(r.distances)-1] }

// at returns the point at a distance, and the way that the polyline goes there.
func (r ruler) at(distance float64) (point, way mgl64.Vec3) {
	i := min(max(sort.SearchFloat64s(r.distances, distance), 1), len(r.points)-1)
	way = unit(r.points[i].Sub(r.points[i-1]), mgl64.Vec3{1, 0, 0})
	return r.points[i-1].Add(way.Mul(distance - r.distances[i-1])), way
}
