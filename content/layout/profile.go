package layout

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/world"
)

var errBadOutline = errors.New("an outline needs three or more corners that enclose an area, and its edges must not cross")

// outlineOf returns a profile's corners, counter-clockwise.
func outlineOf(p *world.Profile, onGround bool) (corners []mgl64.Vec2, err error) {
	// footing is how deep a wall goes into the terrain, so that no light shows under it on a slope.
	const pipeSides, footing = 16, 0.3
	switch half := p.Width / 2; p.Shape {
	case world.WallProfile:
		base := 0.0
		if onGround {
			base = -footing
		}
		return []mgl64.Vec2{{-half, base}, {half, base}, {half, p.Height}, {-half, p.Height}}, nil
	case world.PipeProfile:
		for i := range pipeSides {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / pipeSides)
			corners = append(corners, mgl64.Vec2{half * cos, half * sin})
		}
		return corners, nil
	default:
		return checkedOutline(p.Points)
	}
}

func checkedOutline(points []world.Vec2) (corners []mgl64.Vec2, err error) {
	for i, point := range points {
		if point != points[(i+1)%len(points)] {
			corners = append(corners, mgl64.Vec2(point))
		}
	}
	area := 0.0
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		area += turn(mgl64.Vec2{}, a, b)
		for j, c := range corners[:i] {
			if d := corners[j+1]; turn(a, b, c)*turn(a, b, d) < 0 && turn(c, d, a)*turn(c, d, b) < 0 {
				return nil, errBadOutline
			}
		}
	}
	if math.Abs(area) < 1e-9 {
		return nil, errBadOutline
	}
	if area < 0 {
		slices.Reverse(corners)
	}
	return corners, nil
}

// turn is twice the area of a triangle, and negative if it is clockwise.
func turn(a, b, c mgl64.Vec2) float64 { return (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0]) }

// triangulate fills a counter-clockwise outline by clipping ears.
func triangulate(outline []mgl64.Vec2) (triangles [][3]int, err error) {
	left := make([]int, len(outline))
	for i := range left {
		left[i] = i
	}
	for i, misses := 0, 0; len(left) > 2; i++ {
		n := len(left)
		t := [3]int{left[i%n], left[(i+1)%n], left[(i+2)%n]}
		a, b, c := outline[t[0]], outline[t[1]], outline[t[2]]
		inside := func(other int) bool {
			p := outline[other]
			return p != a && p != b && p != c && min(turn(a, b, p), turn(b, c, p), turn(c, a, p)) >= 0
		}
		if turn(a, b, c) == 0 || turn(a, b, c) > 0 && !slices.ContainsFunc(left, inside) {
			triangles, left, misses = append(triangles, t), slices.Delete(left, (i+1)%n, (i+1)%n+1), 0
		} else if misses++; misses > n {
			return nil, errBadOutline
		}
	}
	return triangles, nil
}
