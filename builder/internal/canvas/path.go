package canvas

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/srwiley/rasterx"
	"golang.org/x/image/math/fixed"
)

// Path is runs of straight lines, in the image's pixels. Each method takes the transform of its points.
type Path []part

type part struct {
	points []Point
	closed bool
}

// farthest bounds coordinates, which keeps the stroker's fixed point from overflowing.
const farthest = 1 << 16

func place(by mgl64.Mat3, p Point) Point {
	p = by.Mul3x1(p.Vec3(1)).Vec2()
	for i, x := range p {
		if p[i] = min(max(x, -farthest), farthest); math.IsNaN(x) {
			p[i] = 0
		}
	}
	return p
}

// Points counts the points.
func (p Path) Points() (count int) {
	for _, part := range p {
		count += len(part.points)
	}
	return count
}

// MoveTo starts a part.
func (p *Path) MoveTo(by mgl64.Mat3, to Point) { *p = append(*p, part{points: []Point{place(by, to)}}) }

// LineTo adds a line.
func (p *Path) LineTo(by mgl64.Mat3, to Point) { p.add(place(by, to)) }

func (p *Path) add(to Point) {
	if len(*p) == 0 {
		*p = append(*p, part{})
	} else if last := (*p)[len(*p)-1]; last.closed {
		*p = append(*p, part{points: []Point{last.points[0]}})
	}
	last := &(*p)[len(*p)-1]
	last.points = append(last.points, to)
}

// Close joins the last part to its start.
func (p Path) Close() {
	if len(p) > 0 {
		p[len(p)-1].closed = true
	}
}

// pieces is how many lines stand for a curve of some length.
func pieces(length float64) int { return int(min(2*math.Sqrt(length), 256)) + 2 }

// CurveTo adds a Bézier curve, given its control points and then its end. It returns the number of points added.
func (p *Path) CurveTo(by mgl64.Mat3, points ...Point) int {
	if len(*p) == 0 || (*p)[len(*p)-1].closed {
		p.LineTo(by, points[0])
		if last := &(*p)[len(*p)-1]; len(last.points) > 1 {
			last.points = last.points[:1]
		}
	}
	last := (*p)[len(*p)-1].points
	hull, length := []Point{last[len(last)-1]}, 0.0
	for i, point := range points {
		hull = append(hull, place(by, point))
		length += hull[i+1].Sub(hull[i]).Len()
	}
	count := pieces(length)
	for i := range count {
		p.add(mgl64.BezierCurve2D(float64(i+1)/float64(count), hull))
	}
	return count
}

// Arc adds part of an ellipse, joined to what came before. It returns the number of points added.
func (p *Path) Arc(by mgl64.Mat3, center, radii Point, rotation, from, to float64, counterclockwise bool) int {
	const turn = 2 * math.Pi
	direction := 1.0
	if counterclockwise {
		direction = -1
	}
	sweep := min((to-from)*direction, turn)
	if sweep < 0 {
		// Browsers draw a whole circle for a whole turn against the direction.
		sweep = turn + math.Mod(max(sweep, -math.MaxFloat64), turn)
	}
	by = by.Mul3(mgl64.Translate2D(center[0], center[1])).Mul3(mgl64.HomogRotate2D(rotation))
	count := pieces(sweep * max(place(by, radii).Sub(place(by, Point{})).Len(), 4))
	for i := range count + 1 {
		sin, cos := math.Sincos(from + direction*sweep*float64(i)/float64(count))
		p.LineTo(by, Point{radii[0] * cos, radii[1] * sin})
	}
	return count + 1
}

// Rect adds a closed rectangle whose corners have some radius. It returns the number of points added.
func (p *Path) Rect(by mgl64.Mat3, at, size Point, radius float64) int {
	radius = min(radius, math.Abs(size[0])/2, math.Abs(size[1])/2)
	*p = append(*p, part{})
	for i, corner := range [...]Point{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		if radius <= 0 {
			p.LineTo(by, at.Add(Point{corner[0] * size[0], corner[1] * size[1]}))
			continue
		}
		inside := func(axis int) float64 {
			return at[axis] + min(size[axis], 0) + radius + corner[axis]*(math.Abs(size[axis])-2*radius)
		}
		from := math.Pi * (1 + float64(i)/2)
		p.Arc(by, Point{inside(0), inside(1)}, Point{radius, radius}, 0, from, from+math.Pi/2, false)
	}
	p.Close()
	return (*p)[len(*p)-1:].Points()
}

func (p Path) bounds() (low, high Point) {
	low, high = Point{farthest, farthest}, Point{-farthest, -farthest}
	for _, part := range p {
		for _, point := range part.points {
			low, high = Point{min(low[0], point[0]), min(low[1], point[1])}, Point{max(high[0], point[0]), max(high[1], point[1])}
		}
	}
	return low, high
}

// clip returns what a polygon has within a box.
func clip(polygon []Point, low, high Point) []Point {
	for side, edge := range [4]float64{low[0], low[1], high[0], high[1]} {
		axis, sign := side%2, float64(1-side/2*2)
		kept := make([]Point, 0, len(polygon)+2)
		for i, from := range polygon {
			to := polygon[(i+1)%len(polygon)]
			a, b := (from[axis]-edge)*sign, (to[axis]-edge)*sign
			if a >= 0 {
				kept = append(kept, from)
			}
			if a >= 0 != (b >= 0) {
				kept = append(kept, from.Add(to.Sub(from).Mul(a/(a-b))))
			}
		}
		polygon = kept
	}
	return polygon
}

var (
	caps  = map[string]rasterx.CapFunc{"butt": rasterx.ButtCap, "round": rasterx.RoundCap, "square": rasterx.SquareCap}
	joins = map[string]rasterx.JoinMode{"miter": rasterx.Miter, "round": rasterx.Round, "bevel": rasterx.Bevel}
)

// outline returns the shape of a stroke along the path.
func (p Path) outline(width float64, lineCap, join string) Path {
	const miterLimit = 10
	edges := new(edgeList)
	stroker := rasterx.NewStroker(1, 1, edges)
	stroker.SetStroke(fixed.Int26_6(min(width, farthest/8)*64), fixed.I(miterLimit), caps[lineCap], nil, rasterx.FlatGap, joins[join])
	for _, part := range p {
		last := rasterx.ToFixedP(part.points[0].Elem())
		stroker.Start(last)
		for _, point := range part.points[1:] {
			if next := rasterx.ToFixedP(point.Elem()); next != last {
				stroker.Line(next)
				last = next
			}
		}
		stroker.Stop(part.closed)
	}
	return edges.closed()
}

// edgeList takes the loose edges that the stroker gives, which together enclose the stroke.
type edgeList struct {
	rasterx.Scanner
	runs Path
}

func pointOf(p fixed.Point26_6) Point { return Point{float64(p.X) / 64, float64(p.Y) / 64} }

func (e *edgeList) Start(p fixed.Point26_6) {
	e.runs = append(e.runs, part{points: []Point{pointOf(p)}})
}
func (e *edgeList) Line(p fixed.Point26_6) { e.runs.add(pointOf(p)) }
func (e *edgeList) SetBounds(int, int)     {}
func (e *edgeList) SetWinding(bool)        {}
func (e *edgeList) Clear()                 {}

// closed joins each run to the next that starts where it ends, so that every part is a polygon.
func (e *edgeList) closed() (polygons Path) {
	starting := map[Point][][]Point{}
	for _, run := range e.runs {
		if len(run.points) > 1 {
			starting[run.points[0]] = append(starting[run.points[0]], run.points)
		}
	}
	for _, run := range e.runs {
		var polygon []Point
		for at := run.points[0]; len(starting[at]) > 0; at = polygon[len(polygon)-1] {
			polygon, starting[at] = append(polygon, starting[at][0]...), starting[at][1:]
		}
		if polygon != nil {
			polygons = append(polygons, part{points: polygon})
		}
	}
	return polygons
}
