package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

type vec3 = mgl64.Vec3

// builder assembles a shape from charts: patches whose first UVs each span the unit square once.
type builder struct {
	Mesh
	chartStarts []int
	// segments is the number of facets around a round shape.
	segments int
}

func (b *builder) beginChart() { b.chartStarts = append(b.chartStarts, len(b.Vertices)) }

func (b *builder) vertex(position, normal vec3, u, v float64) uint32 {
	b.Vertices = append(b.Vertices, Vertex{
		Position: narrow(position),
		Normal:   narrow(unit(normal)),
		UV:       [2][2]float32{{float32(u), float32(v)}},
		Color:    [4]float32{1, 1, 1, 1},
	})
	return uint32(len(b.Vertices) - 1)
}

// fan fills a convex outline, winding each triangle to agree with its normals and dropping empty ones.
func (b *builder) fan(corners ...uint32) {
	for i := 2; i < len(corners); i++ {
		p, q, r := b.Vertices[corners[0]], b.Vertices[corners[i-1]], b.Vertices[corners[i]]
		facing := widen(q.Position).Sub(widen(p.Position)).Cross(widen(r.Position).Sub(widen(p.Position)))
		switch {
		case facing.Len() < 1e-12:
		case facing.Dot(widen(p.Normal).Add(widen(q.Normal)).Add(widen(r.Normal))) > 0:
			b.Indices = append(b.Indices, corners[0], corners[i-1], corners[i])
		default:
			b.Indices = append(b.Indices, corners[0], corners[i], corners[i-1])
		}
	}
}

// flat adds a convex polygon, mapped upright as seen from the side of the cube that it faces.
func (b *builder) flat(normal vec3, corners ...vec3) {
	right, down := faceAxes(normal)
	indices := make([]uint32, len(corners))
	for i, corner := range corners {
		indices[i] = b.vertex(corner, normal, corner.Dot(right)+0.5, corner.Dot(down)+0.5)
	}
	b.fan(indices...)
}

func faceAxes(normal vec3) (right, down vec3) {
	if normal.Y() != 0 {
		return vec3{1, 0, 0}, vec3{0, 0, math.Copysign(1, normal.Y())}
	}
	down = vec3{0, -1, 0}
	return normal.Cross(down), down
}

// rectangle adds the axis-aligned rectangle between two opposite corners.
func (b *builder) rectangle(normal, from, to vec3) {
	right, _ := faceAxes(normal)
	across := right.Mul(to.Sub(from).Dot(right))
	b.flat(normal, from, from.Add(across), to, to.Sub(across))
}

// cubeFace adds one whole side of the unit cube as a chart.
func (b *builder) cubeFace(normal vec3) {
	b.beginChart()
	right, down := faceAxes(normal)
	diagonal := right.Add(down)
	b.rectangle(normal, normal.Sub(diagonal).Mul(0.5), normal.Add(diagonal).Mul(0.5))
}

// patch adds a curved chart sampled on a grid.
func (b *builder) patch(columns, rows int, at func(u, v float64) (position, normal vec3)) {
	b.beginChart()
	stride := uint32(columns + 1)
	for row := range rows + 1 {
		for column := range columns + 1 {
			u, v := float64(column)/float64(columns), float64(row)/float64(rows)
			position, normal := at(u, v)
			last := b.vertex(position, normal, u, v)
			if row > 0 && column > 0 {
				b.fan(last-stride-1, last-1, last, last-stride)
			}
		}
	}
}

// finish lays the charts out side by side in the second UV set.
func (b *builder) finish() *Mesh {
	const margin = 0.03
	columns := int(math.Ceil(math.Sqrt(float64(len(b.chartStarts)))))
	rows := (len(b.chartStarts) + columns - 1) / columns
	chart := -1
	for i := range b.Vertices {
		for chart+1 < len(b.chartStarts) && b.chartStarts[chart+1] <= i {
			chart++
		}
		uv := &b.Vertices[i].UV
		uv[1][0] = (float32(chart%columns) + margin + uv[0][0]*(1-2*margin)) / float32(columns)
		uv[1][1] = (float32(chart/columns) + margin + uv[0][1]*(1-2*margin)) / float32(rows)
	}
	b.Bounds = BoundsOf(b.Vertices)
	return &b.Mesh
}
