package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	// mostRingSegments bounds the vertices along one side of each ring but the first.
	mostRingSegments = 64
	// ringGrowth is how much further from the rim each ring lies than the last.
	ringGrowth = 1.7
)

// Surroundings returns the land that continues a square terrain to the horizon, which is both drawn and solid. It is
// rings that begin with the terrain's own border, as its first 4×cells vertices, and become hills of the first paint.
// A vertex's first UV is its share of haze, and 1. Cells is a power of two.
func Surroundings(size float64, cells int, vertexAt func(column, row int) Vertex) (vertices []Vertex, indices []uint32) {
	border, step, level := 4*cells, max(cells/mostRingSegments, 1), 0.0
	for i := range border {
		along := i % cells
		at := [4][2]int{{along, 0}, {cells, along}, {cells - along, cells}, {0, cells - along}}[i/cells]
		v := vertexAt(at[0], at[1])
		v.UV[0] = [2]float32{0, 1}
		vertices, level = append(vertices, v), level+float64(v.Position[1])/float64(border)
	}
	hazeDepth := max(4*size, 450)
	for distance := size / 48; distance < 12*hazeDepth; distance *= ringGrowth {
		for i := 0; i < border; i += step {
			vertices = append(vertices, outward(vertices[i], distance, size, level, hazeDepth))
		}
	}
	triangle := func(a, b, c int) { indices = append(indices, uint32(a), uint32(b), uint32(c)) }
	position := func(i int) mgl32.Vec3 { return vertices[i].Position }
	around := border / step
	for i := border; i < len(vertices); i++ {
		ring, inner := i-(i-border)%around, i-around
		next, previous := ring+(i-ring+1)%around, ring+(i-ring+around-1)%around
		if ring == border {
			inner = (i - ring) * step
			for j := inner; j < inner+step; j++ {
				triangle(j, (j+1)%border, next)
			}
		} else {
			triangle(inner, next-around, next)
		}
		if triangle(inner, next, i); i+around < len(vertices) {
			vertices[i].Normal = position(next).Sub(position(previous)).Cross(position(i + around).Sub(position(inner))).Normalize()
		}
	}
	return vertices, indices
}

// outward returns the vertex at a distance beyond one of the border, whose mean height is level.
func outward(v Vertex, distance, size, level, hazeDepth float64) Vertex {
	from := mgl64.Vec2{float64(v.Position[0]), float64(v.Position[2])}
	at := from.Add(from.Normalize().Mul(distance))
	kept := decay(distance / (size / 3))
	height := level + (float64(v.Position[1])-level)*kept + relief(at.Mul(5/hazeDepth))*min(distance*0.045, hazeDepth*0.035)*(1-kept)
	v.Position = [3]float32{float32(at[0]), float32(height), float32(at[1])}
	for paint := range 3 {
		v.Color[paint] *= float32(decay(distance / (size / 8)))
	}
	v.Color[3] = float32(1 + (float64(v.Color[3])-1)*kept)
	v.UV[0][0] = float32(1 - decay(distance/hazeDepth))
	return v
}

// decay is close to math.Exp(-x), whose result depends on the processor.
func decay(x float64) float64 {
	y := 1 / (1 + x/256)
	for range 8 {
		y *= y
	}
	return y
}

// relief is smooth hills between −1 and 1, with about a radian to a slope.
func relief(at mgl64.Vec2) float64 {
	x, z := at[0], at[1]
	return 0.6*math.Sin(x*0.9+1.7*math.Sin(z*0.6)+1)*math.Cos(z*0.8+1.3*math.Sin(x*0.5)) + 0.4*math.Sin(x*2.1+z*1.3+2*math.Sin(z*1.1))
}
