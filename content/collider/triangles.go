package collider

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/world"
)

// EachTriangle visits the piece's triangles.
func (p Piece) EachTriangle(visit func(a, b, c mgl64.Vec3)) {
	points := make([]mgl64.Vec3, len(p.Form.Points))
	for i := range points {
		points[i] = Apply(p.Matrix, p.Form.point(uint32(i)))
	}
	for corners := p.Form.Triangles; len(corners) > 0; corners = corners[3:] {
		visit(points[corners[0]], points[corners[1]], points[corners[2]])
	}
}

// TerrainTriangles visits those of a terrain that lie above or below a box.
func TerrainTriangles(t *world.Terrain, box Box, visit func(a, b, c mgl64.Vec3)) {
	side := t.Size / float64(t.Cells)
	line := func(metres float64, round func(float64) float64) int {
		return int(mgl64.Clamp(round((metres+t.Size/2)/side), 0, float64(t.Cells)))
	}
	at := func(x, z int) mgl64.Vec3 {
		return mgl64.Vec3{float64(x)*side - t.Size/2, float64(t.Heights.At(x, z)) / 100, float64(z)*side - t.Size/2}
	}
	for x := line(box.Min[0], math.Floor); x < line(box.Max[0], math.Ceil); x++ {
		for z := line(box.Min[2], math.Floor); z < line(box.Max[2], math.Ceil); z++ {
			visit(at(x, z), at(x, z+1), at(x+1, z+1))
			visit(at(x, z), at(x+1, z+1), at(x+1, z))
		}
	}
}
