package layout

import (
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/world"
)

// Rows is the copies along a spline, whose number is known before any is made.
type Rows struct {
	spline *world.Spline
	runs   []run
}

// run is a stretch of one row that is divided evenly.
type run struct {
	ruler
	left  bool
	count int
}

// NewRows measures the rows of a spline.
func NewRows(s *world.Spline, frame Frame) Rows {
	rows, curve := Rows{spline: s}, Sample(s)
	if len(curve.Points) < 2 {
		return rows
	}
	rows.add(curve.beside(s.Offset).Mapped(frame.drape), false)
	if s.BothSides && s.Offset != 0 {
		rows.add(curve.beside(-s.Offset).Mapped(frame.drape), true)
	}
	return rows
}

func (r *Rows) add(curve Curve, left bool) {
	// plenty is past every limit, and far from overflowing.
	const plenty, slack = 1 << 30, 1e-6
	s, ends := r.spline, []int{0, len(curve.Points) - 1}
	if s.Fit && !s.Smooth {
		ends = curve.Knots // No bay cuts a corner.
	}
	for i, end := range ends[1:] {
		each := run{ruler: newRuler(curve.Points[ends[i] : end+1]), left: left}
		if each.length() < slack {
			continue
		}
		switch spacings := min(each.length()/s.Spacing, plenty); {
		case s.Fit:
			each.count = max(int(math.Round(spacings)), 1)
		case curve.Closed:
			each.count = max(int(spacings+slack), 1)
		default:
			each.count = int(spacings+slack) + 1
		}
		r.runs = append(r.runs, each)
	}
}

// Count returns the number of copies.
func (r Rows) Count() (count int) {
	for _, each := range r.runs {
		count += each.count
	}
	return count
}

// Copies returns the copies: "0", "1" and so on, and then "left-0" and so on for a second row.
func (r Rows) Copies() []Copy {
	copies, numbers := make([]Copy, 0, r.Count()), map[bool]int{}
	for _, each := range r.runs {
		for i := range each.count {
			made := r.copyOf(each, i)
			if made.ID = strconv.Itoa(numbers[each.left]); each.left {
				made.ID = "left-" + made.ID
			}
			copies = append(copies, made)
			numbers[each.left]++
		}
	}
	return copies
}

func (r Rows) copyOf(along run, i int) Copy {
	var at, way mgl64.Vec3
	scale := world.Vec3{1, 1, 1}
	if r.spline.Fit {
		bay := along.length() / float64(along.count)
		from, _ := along.at(float64(i) * bay)
		to, _ := along.at(float64(i+1) * bay)
		at, way = from.Add(to).Mul(0.5), to.Sub(from)
		scale[0] = max(way.Len()/r.spline.Spacing, 1e-3)
	} else {
		at, way = along.at(float64(i) * r.spline.Spacing)
		way[1] = 0
	}
	if along.left {
		way = way.Mul(-1)
	}
	// With no X angle, the Y angle is the heading and the Z angle the climb.
	rotation := world.Vec3{0, mgl64.RadToDeg(math.Atan2(-way[2], way[0])), mgl64.RadToDeg(math.Atan2(way[1], math.Hypot(way[0], way[2])))}
	return Copy{Position: rounded(at), Rotation: rounded(rotation), Scale: rounded(scale)}
}

// Route returns where in the place a route that follows a spline begins, and that route with the waypoints that
// trace the curve.
func Route(route *world.Route, s *world.Spline, frame Frame) (start mgl64.Vec3, traced *world.Route) {
	curve := Sample(s).Mapped(frame.ToPlace)
	points := curve.Simplified()
	if curve.Closed && route.Mode == world.Loop && len(points) > 1 {
		points = points[:len(points)-1]
	}
	traced = new(*route)
	traced.Spline, traced.Waypoints, traced.Nonstop = "", nil, true
	if len(points) == 0 {
		return frame.ToPlace(mgl64.Vec3{}), traced
	}
	for _, p := range points[1:] {
		traced.Waypoints = append(traced.Waypoints, rounded(p.Sub(points[0])))
	}
	return points[0], traced
}
