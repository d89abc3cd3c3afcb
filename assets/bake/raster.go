package bake

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// layout says which triangle each texel of the maps shows.
type layout struct {
	size  int
	faces []face
	// owners holds an index into faces, plus one; 0 marks a texel that no triangle covers.
	owners           []int32
	covered, clashes int
	// unmapped names the pieces whose UVs have no area.
	unmapped []string
}

// face is one triangle, with the affine map from texel coordinates to the weights of its second and third corners.
type face struct {
	*piece
	corners        [3]uint32
	origin         mgl64.Vec2
	sides, inverse mgl64.Mat2
	// These bound the texels that it may cover; the maps repeat, so they may lie outside.
	left, top, width, height int
}

func (f *face) weights(x, y float64) [3]float64 {
	w := f.inverse.Mul2x1(mgl64.Vec2{x - f.origin[0], y - f.origin[1]})
	return [3]float64{1 - w[0] - w[1], w[0], w[1]}
}

// inside moves a point that lies just outside the face onto its edge.
func (f *face) inside(x, y float64) (float64, float64) {
	w := f.weights(x, y)
	if min(w[0], w[1], w[2]) >= -onEdge {
		return x, y
	}
	point, corners := mgl64.Vec2{x, y}.Sub(f.origin), [...]mgl64.Vec2{{}, f.sides.Col(0), f.sides.Col(1)}
	var nearest mgl64.Vec2
	for i, from := range corners {
		edge := corners[(i+1)%len(corners)].Sub(from)
		candidate := from.Add(edge.Mul(mgl64.Clamp(point.Sub(from).Dot(edge)/edge.LenSqr(), 0, 1)))
		if candidate.Sub(point).LenSqr() < nearest.Sub(point).LenSqr() {
			nearest = candidate
		}
	}
	return f.origin.Add(nearest).Elem()
}

// onEdge is the rounding allowed in a weight.
const onEdge = 1e-6

func rasterize(ctx context.Context, pieces []*piece, size int) (*layout, error) {
	l := &layout{size: size, owners: make([]int32, size*size)}
	for _, p := range pieces {
		before := len(l.faces)
		for triangle := range slices.Chunk(p.local.Indices, 3) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			l.draw(p, [3]uint32(triangle))
		}
		if len(l.faces) == before {
			l.unmapped = append(l.unmapped, p.name)
		}
	}
	for i := 0; i < len(l.faces) && l.covered < len(l.owners) && ctx.Err() == nil; i++ {
		l.claimFringe(i)
	}
	return l, ctx.Err()
}

func (l *layout) draw(p *piece, corners [3]uint32) {
	const farthestUV, leastArea = 1 << 16, 1e-12
	var xs, ys [3]float64
	for i, corner := range corners {
		u, v := float64(p.chart[corner][0]), float64(p.chart[corner][1])
		if !(math.Abs(u)+math.Abs(v) < farthestUV) {
			return
		}
		xs[i], ys[i] = u*float64(l.size), v*float64(l.size)
	}
	sides := mgl64.Mat2{xs[1] - xs[0], ys[1] - ys[0], xs[2] - xs[0], ys[2] - ys[0]}
	area := sides.Det()
	if math.Abs(area) < leastArea {
		return
	}
	f := face{
		piece: p, corners: corners, origin: mgl64.Vec2{xs[0], ys[0]}, sides: sides,
		inverse: mgl64.Mat2{sides[3], -sides[1], -sides[2], sides[0]}.Mul(1 / area),
		left:    int(math.Floor(slices.Min(xs[:]))), top: int(math.Floor(slices.Min(ys[:]))),
	}
	f.width, f.height = int(math.Ceil(slices.Max(xs[:])))-f.left, int(math.Ceil(slices.Max(ys[:])))-f.top
	l.faces = append(l.faces, f)
	if f.width > l.size+1 || f.height > l.size+1 {
		// It spans more than one repeat of the maps, so it lies over itself.
		l.clashes += l.size * l.size
	}
	l.scan(&f, func(owner *int32, w [3]float64) { l.claim(owner, min(w[0], w[1], w[2])) })
}

// scan visits each texel within a face's bounds, with the weights at its centre.
func (l *layout) scan(f *face, visit func(owner *int32, weights [3]float64)) {
	for y := f.top; y < f.top+min(f.height, l.size); y++ {
		row := l.owners[wrap(y, l.size)*l.size:]
		for x := f.left; x < f.left+min(f.width, l.size); x++ {
			visit(&row[wrap(x, l.size)], f.weights(float64(x)+0.5, float64(y)+0.5))
		}
	}
}

// claimFringe gives a face the free texels that it touches without covering their centres. A sliver may
// have no others, and padding would show it a neighbouring island.
func (l *layout) claimFringe(index int) {
	f := &l.faces[index]
	second, third := f.inverse.Rows()
	var halfTexel [3]float64
	for i, gradient := range [...]mgl64.Vec2{second.Add(third), second, third} {
		halfTexel[i] = (math.Abs(gradient[0]) + math.Abs(gradient[1])) / 2
	}
	l.scan(f, func(owner *int32, w [3]float64) {
		if *owner == 0 && min(w[0]+halfTexel[0], w[1]+halfTexel[1], w[2]+halfTexel[2]) > 0 {
			*owner = int32(index + 1)
		}
	})
}

// claim gives a texel to the newest face if its centre is inside. One on a shared edge is no clash.
func (l *layout) claim(owner *int32, leastWeight float64) {
	switch {
	case leastWeight < -onEdge:
	case *owner == 0:
		*owner = int32(len(l.faces))
		l.covered++
	case leastWeight > onEdge:
		l.clashes++
	}
}

func wrap(i, size int) int { return (i%size + size) % size }

// overlaps overlooks the few texels that hand-made UVs share by accident.
func (l *layout) overlaps() bool { return l.clashes*100 > l.covered }

func (l *layout) warnings() []string {
	var warnings []string
	if l.overlaps() {
		warnings = append(warnings, "the model's UVs overlap; where they do, the maps show the first triangle only")
	}
	for _, name := range l.unmapped {
		warnings = append(warnings, fmt.Sprintf("the part %q has no UVs, and shows a single texel", name))
	}
	return warnings
}

// pad spreads the covered texels outwards until the maps are full, so that neither filtering nor mipmaps
// reach an empty one. It uses up the owners.
func (l *layout) pad(copyTexel func(to, from int)) {
	if l.covered == len(l.owners) {
		return
	}
	queue := make([]int32, 0, len(l.owners))
	for i, owner := range l.owners {
		if owner != 0 {
			queue = append(queue, int32(i))
		}
	}
	for next := 0; next < len(queue); next++ {
		from := int(queue[next])
		x, y := from%l.size, from/l.size
		for _, to := range [...]int{
			y*l.size + wrap(x-1, l.size), y*l.size + wrap(x+1, l.size), wrap(y-1, l.size)*l.size + x, wrap(y+1, l.size)*l.size + x,
		} {
			if l.owners[to] == 0 {
				l.owners[to], queue = l.owners[from], append(queue, int32(to))
				copyTexel(to, from)
			}
		}
	}
}
