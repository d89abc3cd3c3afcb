package terrain

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

const (
	// mostRimSegments bounds the vertices along one side of the surrounding land.
	mostRimSegments = 64
	// ringGrowth is how much further from the rim each ring lies than the last.
	ringGrowth = 1.7
)

// Surroundings returns the land that continues a terrain to the horizon: rings around its rim, which begin with the
// rim's heights and paints, and become hills of the first paint. A vertex's first UV is its share of haze, and 1.
func (g *Mesh) Surroundings() (vertices []mesh.Vertex, indices []uint32) {
	rim, size := g.rim(), float64(g.Terrain.Size)
	level := 0.0
	for _, v := range rim {
		level += float64(v.Position[1]) / float64(len(rim))
	}
	// The first ring lies under the terrain, and fills the gaps between this rim and the terrain's finer one.
	distances := []float64{-size / 32, 0}
	hazeDepth := max(4*size, 450)
	for distance := size / 48; distance < 12*hazeDepth; distance *= ringGrowth {
		distances = append(distances, distance)
	}
	for _, distance := range distances {
		for _, v := range rim {
			vertices = append(vertices, outward(v, distance, size, level, hazeDepth))
		}
	}
	around := len(rim)
	for i := around; i < len(vertices); i++ {
		ring := i / around * around
		next, previous := ring+(i+1)%around, ring+(i+around-1)%around
		indices = append(indices, uint32(i-around), uint32(next), uint32(i), uint32(i-around), uint32(next-around), uint32(next))
		if i >= 2*around && i+around < len(vertices) {
			at := func(index int) mgl32.Vec3 { return vertices[index].Position }
			vertices[i].Normal = at(next).Sub(at(previous)).Cross(at(i + around).Sub(at(i - around))).Normalize()
		}
	}
	return vertices, indices
}

// rim returns vertices of the terrain's border, clockwise as seen from above.
func (g *Mesh) rim() (rim []mesh.Vertex) {
	cells := g.Terrain.Cells
	for side := range 4 {
		for i := 0; i < cells; i += max(cells/mostRimSegments, 1) {
			at := [4][2]int{{i, 0}, {cells, i}, {cells - i, cells}, {0, cells - i}}[side]
			rim = append(rim, *g.vertex(at[0], at[1]))
		}
	}
	return rim
}

// outward returns the vertex at a distance beyond one of the rim, whose mean height is level.
func outward(v mesh.Vertex, distance, size, level, hazeDepth float64) mesh.Vertex {
	from := mgl64.Vec2{float64(v.Position[0]), float64(v.Position[2])}
	at := from.Add(from.Normalize().Mul(distance))
	distance = max(distance, 0)
	kept := math.Exp(-distance / (size / 3))
	height := level + (float64(v.Position[1])-level)*kept + relief(at.Mul(5/hazeDepth))*min(distance*0.045, hazeDepth*0.035)*(1-kept)
	v.Position = [3]float32{float32(at[0]), float32(height), float32(at[1])}
	for paint := range 3 {
		v.Color[paint] *= float32(math.Exp(-distance / (size / 8)))
	}
	v.Color[3] = float32(1 + (float64(v.Color[3])-1)*kept)
	v.UV[0] = [2]float32{float32(1 - math.Exp(-distance/hazeDepth)), 1}
	return v
}

// relief is smooth hills between −1 and 1, with about a radian to a slope.
func relief(at mgl64.Vec2) float64 {
	x, z := at[0], at[1]
	return 0.6*math.Sin(x*0.9+1.7*math.Sin(z*0.6)+1)*math.Cos(z*0.8+1.3*math.Sin(x*0.5)) + 0.4*math.Sin(x*2.1+z*1.3+2*math.Sin(z*1.1))
}
