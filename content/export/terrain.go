package export

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/world"
)

var terrainMaterial = &mesh.Material{Name: "terrain", Color: [4]float32{1, 1, 1, 1}, Roughness: 0.95}

// terrainMesh has the triangles that travelers walk on, and the paints as vertex colours.
func terrainMesh(terrain *world.Terrain) *mesh.Mesh {
	cells, step := terrain.Cells, float32(terrain.Size)/float32(terrain.Cells)
	height := func(column, row int) float32 {
		return float32(terrain.Heights.At(min(max(column, 0), cells), min(max(row, 0), cells))) / 100
	}
	ground := &mesh.Mesh{}
	for row := range cells + 1 {
		for column := range cells + 1 {
			uv := [2]float32{float32(column) / float32(cells), float32(row) / float32(cells)}
			ground.Vertices = append(ground.Vertices, mesh.Vertex{
				Position: [3]float32{float32(column-cells/2) * step, height(column, row), float32(row-cells/2) * step},
				Normal:   mgl32.Vec3{height(column-1, row) - height(column+1, row), 2 * step, height(column, row-1) - height(column, row+1)}.Normalize(),
				UV:       [2][2]float32{uv, uv},
				Color:    paintAt(terrain, column, row),
			})
			if row < cells && column < cells {
				low, next := uint32(row*(cells+1)+column), uint32((row+1)*(cells+1)+column)
				ground.Indices = append(ground.Indices, low, next, next+1, low, next+1, low+1)
			}
		}
	}
	ground.Bounds = mesh.BoundsOf(ground.Vertices)
	return ground
}

func paintAt(terrain *world.Terrain, column, row int) [4]float32 {
	color := mgl64.Vec3(terrain.Colors[0].Linear())
	for i, paint := range terrain.Paint {
		cover := float64(paint.At(column, row)) / 255
		color = color.Mul(1 - cover).Add(mgl64.Vec3(terrain.Colors[i+1].Linear()).Mul(cover))
	}
	return [4]float32{float32(color[0]), float32(color[1]), float32(color[2]), 1}
}
