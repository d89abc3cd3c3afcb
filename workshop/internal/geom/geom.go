// Package geom has the points and rectangles of the node canvas.
package geom

import "math"

// Point is a position or an offset.
type Point [2]float64

// Add returns p moved by offset.
func (p Point) Add(offset Point) Point { return Point{p[0] + offset[0], p[1] + offset[1]} }

// Sub returns the offset from origin to p.
func (p Point) Sub(origin Point) Point { return Point{p[0] - origin[0], p[1] - origin[1]} }

// Times returns p scaled.
func (p Point) Times(factor float64) Point { return Point{p[0] * factor, p[1] * factor} }

// Distance returns how far p is from q.
func (p Point) Distance(q Point) float64 { return math.Hypot(p[0]-q[0], p[1]-q[1]) }

// Rounded returns the nearest point with whole coordinates.
func (p Point) Rounded() Point { return Point{math.Round(p[0]) + 0, math.Round(p[1]) + 0} }

// Rect is an area.
type Rect struct{ Min, Max Point }

// Between returns the rectangle with two opposite corners.
func Between(a, b Point) Rect {
	return Rect{Point{min(a[0], b[0]), min(a[1], b[1])}, Point{max(a[0], b[0]), max(a[1], b[1])}}
}

// Size returns the width and the height.
func (r Rect) Size() Point { return r.Max.Sub(r.Min) }

// Centre returns the middle.
func (r Rect) Centre() Point { return r.Min.Add(r.Max).Times(0.5) }

// Moved returns r moved by offset.
func (r Rect) Moved(offset Point) Rect { return Rect{r.Min.Add(offset), r.Max.Add(offset)} }

// Times returns r scaled about the origin.
func (r Rect) Times(factor float64) Rect { return Rect{r.Min.Times(factor), r.Max.Times(factor)} }

// Grown returns r with a margin on every side.
func (r Rect) Grown(margin float64) Rect {
	return Rect{r.Min.Sub(Point{margin, margin}), r.Max.Add(Point{margin, margin})}
}

// Union returns the smallest rectangle around both.
func (r Rect) Union(other Rect) Rect {
	return Rect{Between(r.Min, other.Min).Min, Between(r.Max, other.Max).Max}
}

// Contains reports whether p lies in r.
func (r Rect) Contains(p Point) bool { return r.Overlaps(Rect{p, p}) }

// Overlaps reports whether the two share any point.
func (r Rect) Overlaps(other Rect) bool {
	return r.Min[0] <= other.Max[0] && other.Min[0] <= r.Max[0] && r.Min[1] <= other.Max[1] && other.Min[1] <= r.Max[1]
}
